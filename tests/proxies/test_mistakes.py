"""Each usual set-up either works, or its page and the log name the cause and the cure."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import BROWSERS, NO_EMULATED_GPU, QUIET_FLAGS
from tests.browser.playing import press, sit
from tests.support import head_start, nginx
from tests.support.programs import require_program
from tests.support.site import Site, free_port, wait_until

HOST = "proxy_set_header Host $http_host;"
UPGRADE = "proxy_set_header Upgrade $http_upgrade;"
SOCKETS = f"proxy_http_version 1.1; {UPGRADE} proxy_set_header Connection upgrade;"
VISITOR = "proxy_set_header X-Forwarded-For $remote_addr;"
SCHEME = "proxy_set_header X-Forwarded-Proto $scheme;"
FORWARDED_HOST = "proxy_set_header X-Forwarded-Host $http_host;"


@pytest.fixture(scope="module")
def browser():
    program = require_program("chromium-headless-shell", *BROWSERS)
    flags = [*QUIET_FLAGS, NO_EMULATED_GPU, "--host-resolver-rules=MAP ddz.test 127.0.0.1"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """One that is told its public address and one that is not, on one data folder."""
    folder, port = head_start.give(tmp_path_factory.mktemp("sites")), free_port()
    url = f"https://ddz.test:{port}"
    told, untold = Site(folder, DDZ_PUBLIC_URL=url), Site(folder)
    with ExitStack() as stack:
        for site in (told, untold):
            stack.callback(site.start().stop)
        told.hurry()
        yield SimpleNamespace(told=told, untold=untold, port=port, url=url)
    for site in (told, untold):
        assert not re.search("Traceback|ALLOWED_HOSTS", site.log), site.log


@pytest.fixture
def visit(browser, sites, tmp_path):
    """Puts an nginx with these directives in front of a site, and opens it."""

    def open_page(site, *directives, path="/", passed_as="", port=sites.port, scheme="https"):
        server = f"""server {{
            listen 127.0.0.1:{port} {"ssl" if scheme == "https" else ""};
            ssl_certificate fullchain.pem; ssl_certificate_key privkey.pem;
            location {path} {{ proxy_pass {site.url}{passed_as}; {" ".join(directives)} }}
        }}"""
        stack.enter_context(nginx.running(tmp_path, server))
        context = browser.new_context(
            ignore_https_errors=True, locale="en-GB", reduced_motion="reduce"
        )
        page = stack.enter_context(context).new_page()
        page.goto(f"{scheme}://ddz.test:{port}{path}")
        return page

    with ExitStack() as stack:
        yield open_page


def assert_advice(page, site, *words):
    cure = page.locator(".cure")
    expect(cure).to_be_visible()
    assert [each for each in words if each not in cure.inner_text()] == []
    assert cure.inner_text() in site.log


@pytest.mark.parametrize(
    ("name", "directives", "notice"),
    [
        ("untold", [HOST, VISITOR, SCHEME], "set DDZ_PUBLIC_URL"),
        ("untold", [HOST], "set DDZ_PUBLIC_URL"),
        ("untold", [FORWARDED_HOST], "set DDZ_PUBLIC_URL"),
        ("told", ["proxy_set_header Host $host;"], "Have it send X-Forwarded-For"),
        ("told", [FORWARDED_HOST, VISITOR], ""),
    ],
    ids=["tunnel", "silent tunnel", "tunnel's own Host", "no port", "proxy's own Host"],
)
def test_these_work_and_invite_friends_to_the_right_address(visit, sites, name, directives, notice):
    site = getattr(sites, name)
    page = visit(site, SOCKETS, *directives)
    expect(page.locator(".unstyled")).to_be_hidden()
    page.goto(f"{sites.url}/friends/")
    press(page, "#make > .primary")
    press(page, '[value="addbot"]')
    expect(page.locator('[data-opens^="removal"]')).to_be_visible()  # which came through the socket
    assert page.input_value("#invitation").startswith(f"{sites.url}/tables/")
    assert page.locator(".invite img").evaluate("picture => picture.naturalWidth") > 0
    assert notice in site.log
    assert site.log.count("they share their limits") <= 1


@pytest.mark.parametrize(
    ("name", "directives"),
    [("untold", []), ("told", ["proxy_http_version 1.1;", UPGRADE])],
    ids=["no Upgrade", "no Connection"],
)
def test_a_proxy_that_passes_no_socket(visit, sites, name, directives):
    site = getattr(sites, name)
    page = visit(site, HOST, VISITOR, SCHEME, *directives)
    sit(page)
    assert_advice(page, site, "cannot open a WebSocket", UPGRADE)
    expect(page.locator("#connection")).to_be_hidden()


def test_a_site_that_is_merely_down_is_not_blamed_on_the_proxy(visit, sites):
    page = visit(sites.told, HOST, SOCKETS, VISITOR)
    asked = []
    page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1013))
    page.route("**/socket-advice/**", lambda route: (asked.append(1), route.fulfill(status=502)))
    page.reload()
    sit(page)
    wait_until(lambda: page.wait_for_timeout(50) or len(asked) >= 2, "the page to look twice")
    expect(page.locator("#blocked")).to_be_hidden()


def test_a_changed_host_with_no_public_url(visit, sites):
    page = visit(sites.untold, SOCKETS)
    press(page, ".hero .primary")
    assert_advice(page, sites.untold, sites.url, f"127.0.0.1:{sites.untold.port}", HOST)


def test_a_changed_host_with_a_public_url(visit, sites):
    page = visit(sites.told, SOCKETS)
    assert_advice(page, sites.told, sites.url, f"127.0.0.1:{sites.told.port}", HOST)
    expect(page.locator(".error-page")).to_have_css("text-align", "center")


def test_https_that_is_passed_on_as_http(visit, sites):
    page = visit(sites.told, HOST, SOCKETS, "proxy_set_header X-Forwarded-Proto http;")
    assert_advice(page, sites.told, "X-Forwarded-Proto: https")
    expect(page.locator(".error-page")).to_have_css("text-align", "center")


def test_a_public_url_that_is_not_the_one_that_people_open(visit, sites):
    page = visit(sites.told, HOST, SOCKETS, scheme="http")
    press(page, ".hero .primary")
    assert_advice(page, sites.told, f"http://ddz.test:{sites.port}", f"is {sites.url}")


def test_a_public_url_with_another_port_fails_only_at_the_socket(visit, sites):
    page = visit(sites.told, HOST, SOCKETS, SCHEME, port=(port := free_port()))
    sit(page)
    expect(page.locator(".cure")).to_contain_text(f":{port}, but DDZ_PUBLIC_URL is {sites.url}")


def test_a_proxy_that_hides_the_origin(visit, sites):
    page = visit(sites.told, HOST, SOCKETS, "add_header Referrer-Policy no-referrer;")
    press(page, ".hero .primary")
    assert_advice(page, sites.told, "no-referrer")


@pytest.mark.parametrize(("name", "passed_as"), [("told", "/"), ("untold", "")])
def test_a_sub_path_whether_or_not_the_proxy_takes_it_off(visit, sites, name, passed_as):
    site = getattr(sites, name)
    page = visit(site, HOST, SOCKETS, VISITOR, SCHEME, path="/games/", passed_as=passed_as)
    expect(page.locator(".unstyled")).to_be_in_viewport()
    wait_until(lambda: "under the path /games/" in site.log, "the log to name it", 20)
