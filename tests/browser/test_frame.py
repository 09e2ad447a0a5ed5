import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.players import make_player

SIZES = [(1280, 800), (844, 390), (390, 844), (360, 640)]


def forget_status(page, status):
    """Chromium logs an error page's own status to the console."""
    page.errors[:] = [error for error in page.errors if f"status of {status}" not in error]


def test_the_frame_fits_every_screen_in_both_languages(visit):
    player = make_player("W" * 12, coins=1_234_567, is_guest=True)
    page = visit("/no-such-page/", player=player)
    for heading, switch in [("牌堆里没有这张牌", "English"), ("not in the deck", "中文")]:
        expect(page.locator("h1")).to_contain_text(heading)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            for control in page.locator(".site-header :is(a, button)").all():
                expect(control).to_be_in_viewport(ratio=0.99)
            coins = page.locator(".player-chip .coins")
            assert coins.evaluate("coins => coins.scrollWidth <= coins.clientWidth")
        assert_accessible(page)
        page.get_by_role("button", name=switch).click()
    forget_status(page, 404)


def test_an_expired_form_leads_back_to_the_lobby(visit, site):
    page = visit(locale="en-GB")
    page.context.clear_cookies()
    page.get_by_role("button", name="中文").click()
    expect(page.locator("h1")).to_have_text("This page has expired")
    assert_accessible(page)
    page.get_by_role("link", name="Back to the lobby").click()
    expect(page).to_have_url(f"{site.url}/")
    forget_status(page, 403)


def test_the_site_can_be_installed_in_the_chosen_language(visit):
    page = visit()
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["name"] == "Dou Dizhu"
    touch_icon = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for url in ["/favicon.ico", touch_icon]:
        assert page.request.get(url).headers["content-type"].startswith("image/")


def test_the_policy_stops_inline_script_and_axe_finds_a_fault(visit):
    page = visit()
    button = '<button id="nameless" class="button" onclick="window.ran = 1"></button>'
    page.evaluate("html => document.body.insertAdjacentHTML('afterbegin', html)", button)
    page.click("#nameless")
    assert page.evaluate("window.ran") is None
    assert "default-src" in page.errors.pop()
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_the_admin_works_under_the_policy(visit):
    page = visit("/admin/auth/group/add/", player=make_player(is_staff=True, is_superuser=True))
    page.fill("#id_name", "Referees")
    page.click(".theme-toggle")  # worked by the admin's own script
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.click("[name=_save]")
    expect(page.locator(".messagelist .success")).to_contain_text("Referees")
