from playwright.sync_api import expect

from tests.browser.axe import assert_accessible


def test_a_link_finds_its_part_of_the_rules(visit):
    page = visit("/rules/", size=(360, 640))
    page.click('.rules nav a[href="#happy"]')
    expect(page.locator("#happy h2")).to_be_in_viewport()
    assert_accessible(page)
