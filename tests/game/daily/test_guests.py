"""Guests have six deals of their own, so a look as a guest tells nothing of the ranked ones."""

from hashlib import sha256

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.refusals import Refusal
from game.bots import Level
from game.daily import scores, venue
from game.daily.models import Attempt
from tests.game.daily.browser import Browser
from tests.game.daily.test_daily import next_day, places, play
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("guests_deals")


def test_a_guest_who_reads_six_replays_has_seen_no_ranked_deal(world, deals):
    browser = Browser(world)
    assert "Register first, and you play the ranked ones" in browser.get("/daily/").text
    hands = [browser.play(deal.number) for deal in deals]
    assert all(hand.seed in browser.get(f"/hands/{hand.slug}/").text for hand in hands)
    assert len({each.seed for each in (*hands, *deals)}) == 12
    for deal in deals:
        assert browser.get(f"/hands/{deal.attempts.first().hand.slug}/").status_code == 403
    with pytest.raises(Refusal, match="different deals"):
        venue.sit(world.tables, browser.player, deals[0])
    page = browser.get("/daily/")
    assert (page.context["streak"], "% · Guests' deals\n" in page.text) == (1, True)
    assert "6 / 6" in browser.get("/").text


def test_a_guests_field_is_the_bots_alone(world, deals):
    Browser(world).play(1)
    browser, day = Browser(world), deals[0].day_id
    browser.play(1)
    page = browser.get("/daily/").context
    assert {row.score.who for row in page["guests_rows"]} == {browser.player.pk, *Level}
    assert page["rows"] == []
    member = play(world, deals[0]).player
    assert {row.score.who for row in browser.get("/daily/").context["rows"]} == {member.pk, *Level}
    results = browser.get(f"/daily/{day}/1/").context["results"]
    assert sum(result["count"] for result in results) == 4


@pytest.mark.parametrize("way", [Browser.register, Browser.log_in])
def test_a_guest_goes_on_to_all_the_ranked_deals_in_the_same_browser(world, deals, way):
    if way is Browser.log_in:
        Browser(world).register("Ming")
    browser = Browser(world)
    browser.play(1)
    page = way(browser, "Ming").get("/daily/")
    assert ("Play deal 1" in page.text, 'class="notice warning' in page.text) == (True, False)
    assert browser.play(1).seed == deals[0].seed
    assert browser.player.pk in [place.who for place in places(deals[0].day_id)]


def test_registering_during_a_deal_finishes_it_as_a_guests_and_leads_to_the_ranked(world, deals):
    browser, day = Browser(world), deals[0].day_id
    browser.play(1)
    seated = browser.sit(2)
    hand = browser.register("Ming").finish(seated)
    assert f"/daily/{day}/1/play/" in browser.get(f"/tables/{seated.table_id}/").text
    assert browser.get(f"/daily/{day}/2/").context["own"].attempt.hand == hand
    assert {place.who for place in places(day)} == set(Level)
    assert "Six deals" in browser.get("/").text
    for number in range(1, 5):
        browser.play(number)
    assert scores.streak_of(browser.player.pk, day) == 1


def test_a_closed_day_shows_a_guest_the_deals_played_and_their_seal(world, deals):
    browser, day = Browser(world), f"/daily/{deals[0].day_id}/"
    seal = browser.get(day).text.split('id="commitment">')[1][:64]
    hand = browser.play(1)
    next_day(world)
    text = browser.get(day).text.split('id="sealed">')[1].split("<")[0]
    assert (sha256(text.encode()).hexdigest(), hand.seed in text) == (seal, True)
    assert "1 / 6" in browser.get("/daily/archive/").text
    assert deals[0].seed in Browser(world).get(day).text


def test_a_day_on_which_only_guests_came_is_in_the_archive_for_all(world):
    day, member = f"/daily/{timezone.localdate()}/", client_of(make_player())
    next_day(world)
    assert day in member.get("/daily/archive/").text
    assert "No registered player has played" in member.get(day).text
    assert member.get(f"{day}1/").status_code == 200
    assert member.post(f"{day}1/play/").url.startswith("/tables/")


def test_a_guest_with_results_on_the_ranked_deals_is_ranked_by_registering_in_time(world, deals):
    """A site that is upgraded during the day has such guests."""
    early, late = (play(world, deals[0]).player for _ in range(2))
    Player.objects.update(is_guest=True)
    late.refresh_from_db()
    play(world, deals[1], late)
    assert len(places(deals[0].day_id)) == 3
    assert "Register before midnight" in client_of(early).get("/daily/").text
    Player.objects.filter(pk=early.pk).update(is_guest=False)
    next_day(world)
    final = places(deals[0].day_id)
    Player.objects.filter(pk=late.pk).update(is_guest=False)
    assert places(deals[0].day_id) == final
    assert {place.who for place in final} == {early.pk, *Level}
    assert Attempt.objects.filter(player=late).count() == 2
