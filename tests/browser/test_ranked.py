"""Ranked play, from its page to a result and on."""

from playwright.sync_api import expect

from game.ranked.models import RatingChange
from game.ranked.ranks import RANKS, UNRANKED
from tests.browser.axe import assert_accessible
from tests.browser.legibility import assert_legible
from tests.browser.playing import press
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.browser.test_art import SHARE_PAINTED

PHONE = {"size": (390, 844), "touch": True}


def test_a_newcomer_plays_a_ranked_hand_and_starts_another(visit):
    page = visit("/", **PHONE)
    press(page, "#menu-compete")
    page.wait_for_url("**/ranked/")
    assert_accessible(page)
    press(page, ".invitation button")
    page.wait_for_url("**/tables/*/")
    play_the_ends_of_a_hand(page)
    change, first_table = RatingChange.objects.get(), page.url
    expect(page.locator(".reckoning .rated")).to_have_text(str(change.after))
    assert_accessible(page)
    assert_legible(page, within="#result", main_button="#result .primary")
    press(page, '#result [form="again-form"]')
    page.wait_for_url(lambda url: "/tables/" in url and url != first_table)
    expect(page.locator(".near .rated")).to_have_text(str(change.after))


def test_every_emblem_draws_something(visit):
    page = visit()
    for rank in (UNRANKED, *RANKS):
        assert page.evaluate(SHARE_PAINTED, f"/static/img/ranks/{rank.slug}.svg") > 0.1, rank.slug
