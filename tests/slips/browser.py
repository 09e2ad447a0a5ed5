"""One browser that goes from site to site, and so shares its cookies between their ports."""

import html
import re
import urllib.error
import urllib.parse
from contextlib import ExitStack, contextmanager

from tests.support.client import Visitor

PASSWORD = "plum-blossom-7"


class Browser(Visitor):
    def at(self, site, **headers):
        self.url = site.url
        self._opener.addheaders = [("Origin", site.url), *headers.items()]
        return self

    def post(self, path, **fields):
        """Sends a form with the token of a fresh page. A refusal gives its status for the path."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get("/login/")[1])[1]
        body = urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        try:
            return self._fetch(path, body)
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def nickname(self):
        """Who is logged in, if anyone."""
        found = re.search(r'<bdi class="nickname">(.*?)</bdi>', self.get("/login/")[1])
        return found and html.unescape(found[1])

    def become_a_guest(self):
        self.sit()
        nickname = self.nickname()
        assert nickname
        return nickname

    def register(self, nickname):
        """Returns the recovery code."""
        form = {"nickname": nickname, "password": PASSWORD, "password_again": PASSWORD}
        return code_on(self.post("/register/", **form)[1])

    def link_for_another_device(self):
        return re.search(r"/continue/\w+/", self.post("/account/other-device/")[1])[0]


def browser_at(site, **headers):
    return Browser(site.url).at(site, **headers)


def code_on(page):
    found = re.search(r'id="recovery-code" readonly value="(.*?)"', page)
    return found and found[1]


@contextmanager
def running(*sites):
    """Starts them together."""
    with ExitStack() as stack:
        for site in sites:
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_up()
        yield
    for site in sites:
        assert "Traceback" not in site.log, site.log
