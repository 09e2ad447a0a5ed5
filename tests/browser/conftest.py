import os
import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.browser.tapping import QUICK_HAND, UNHURRIED_HAND
from tests.support.programs import require_program

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_EMULATED_GPU = "--disable-gpu"  # which would take most of the tests' CPU
# With no memory for pixels, Chromium lays out, animates and hit-tests as ever, but fills none in.
NO_PIXELS = [] if os.environ.get("DDZ_TEST_PIXELS") else ["--force-gpu-mem-available-mb=0"]
# A test presses its own buttons. On a blank page, storage is refused.
PASS_BY_HAND = "try { localStorage['ddz-pass-at-once'] ??= false } catch {}"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    # The shell is the same browser without its windows, and so is lighter.
    path = shutil.which("chromium-headless-shell") or require_program(*BROWSERS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop on this thread, which makes Django refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(
            executable_path=path, args=[*QUIET_FLAGS, NO_EMULATED_GPU, *NO_PIXELS]
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, site):
    """Opens a page in a browser of its own. Any console error left in `page.errors` fails the test.

    `visit("/", player=alice, size=(390, 844), touch=True, locale="en-GB")`. Motion is costly
    to draw, so it is off unless a test passes `reduced_motion="no-preference"`. No two taps count
    as a double tap, unless a test passes `quick_taps=True`.
    """
    pages = []

    def open_page(path="/", *, player=None, size=(1280, 800), touch=False, locale="zh-CN", **more):
        has_quick_taps = more.pop("quick_taps", False)
        context = chromium.new_context(
            base_url=site.url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            locale=locale,
            **{"reduced_motion": "reduce"} | more,
        )
        if player:
            client = Client()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.cookies[name].value, "url": site.url}]
            )
        context.add_init_script(PASS_BY_HAND)
        context.add_init_script(QUICK_HAND if has_quick_taps else UNHURRIED_HAND)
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
        if not page.is_closed():
            page.wait_for_load_state()  # Chromium can hang if it is closed as a page arrives
        page.context.close()
    assert errors == []
