"""The day's deals, from their page to a result and on."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.daily import days
from game.hands.models import Hand
from tests.browser.axe import assert_accessible
from tests.browser.playing import press
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.game.daily.support import prepare_day
from tests.support.players import make_player

PHONE = {"size": (390, 844), "touch": True}


def test_a_deal_of_the_day_then_the_field_and_next_day_the_seal(visit):
    deals = prepare_day(timezone.now())
    page = visit("/daily/", player=make_player(), **PHONE)
    assert_accessible(page)
    press(page, ".featured button")
    page.wait_for_url("**/tables/*/")
    play_the_ends_of_a_hand(page)
    expect(page.locator(".reckoning")).to_contain_text("%")
    first_table = page.url
    press(page, '#result [form="next-form"]')
    page.wait_for_url(lambda url: "/tables/" in url and url != first_table)
    expect(page.locator("#own-cards .card")).to_have_count(17)

    page.goto(f"/daily/{deals[0].day_id}/1/")
    expect(page.locator("tr.mine")).to_contain_text("你")
    assert_accessible(page)
    Hand.objects.filter(status="running").update(status="void")
    days.close_past_days(timezone.now() + timedelta(days=1))
    for seed, outcome in ((deals[0].seed, "verified"), ("0" * 64, "broken")):
        deals[0].seed = seed
        deals[0].save()
        page.goto("/daily/")
        expect(page.locator("#seal [data-outcome]:not([hidden])")).to_have_attribute(
            "data-outcome", outcome
        )
