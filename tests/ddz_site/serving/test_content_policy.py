import re

import pytest

from tests.support.site import ROOT


def policy(response):
    directives = (part.split() for part in response["Content-Security-Policy"].split(";"))
    return {name: set(sources) for name, *sources in directives}


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no-such-page/"])
def test_pages_may_use_nothing_but_the_site_itself(client, path):
    response = client.get(path, headers={"host": "cards.test:8000"})
    assert policy(response) == {
        "default-src": {"'self'"},
        "connect-src": {"'self'", "ws://cards.test:8000"},
        "img-src": {"'self'", "data:"},
        "form-action": {"'self'"},
        "base-uri": {"'none'"},
        "frame-ancestors": {"'none'"},
        "object-src": {"'none'"},
    }
    assert "Content-Security-Policy-Report-Only" not in response


@pytest.mark.django_db
def test_a_secure_page_names_a_secure_socket(client):
    response = client.get("/robots.txt", secure=True, headers={"host": "cards.test"})
    assert policy(response)["connect-src"] == {"'self'", "wss://cards.test"}


@pytest.mark.parametrize("host", ["[::1]:8000", "cards.test; script-src *"])
@pytest.mark.django_db
def test_a_host_that_a_policy_cannot_hold_is_left_out(client, host):
    response = client.get("/robots.txt", headers={"host": host})
    assert policy(response)["connect-src"] == {"'self'"}


def test_no_template_has_inline_script_or_style():
    inline = re.compile(r"<style|\s(style|on[a-z]+|hx-on[:\w-]*)=[\"']|<script(?![^>]*(src=|json))")
    templates = (ROOT / "templates").rglob("*.html")
    assert [path.name for path in templates if inline.search(path.read_text())] == []
