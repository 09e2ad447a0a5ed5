import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible


@pytest.mark.parametrize(("size", "locale"), [((1280, 800), "zh-CN"), ((360, 640), "en-GB")])
def test_the_rules_fit_the_screen_and_a_link_finds_its_part(visit, size, locale):
    page = visit("/rules/", size=size, locale=locale)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.click('.rules nav a[href="#happy"]')
    expect(page.locator("#happy h2")).to_be_in_viewport()
    assert_accessible(page)
