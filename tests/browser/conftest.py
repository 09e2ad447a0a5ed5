import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import require_program

QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    path = require_program("chromium", "chromium-browser", "google-chrome")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop on this thread, which makes Django refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, site):
    """Opens a page in a browser of its own. Any console error left in `page.errors` fails the test.

    `visit("/", player=alice, size=(390, 844), touch=True, locale="en-GB")`
    """
    pages = []

    def open_page(path="/", *, player=None, size=(1280, 800), touch=False, locale="zh-CN", **more):
        context = chromium.new_context(
            base_url=site.url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            locale=locale,
            **more,
        )
        if player:
            client = Client()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.cookies[name].value, "url": site.url}]
            )
        page = context.new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)
        page.goto(path)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.wait_for_load_state()  # Chromium can hang if it is closed as a page arrives
        page.context.close()
    assert errors == []
