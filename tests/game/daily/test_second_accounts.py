"""A browser that has seen a deal under one account takes no place with it under another."""

import pytest

from accounts.models import Player
from game.daily.models import Viewing
from game.tables.play import interventions
from tests.game.daily.browser import Browser
from tests.game.daily.test_daily import next_day, places

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def browser(world, deals):
    return Browser(world).register("First")


@pytest.fixture
def ranked(deals):
    def deals_by_nickname():
        people = [place for place in places(deals[0].day_id) if isinstance(place.who, int)]
        return {Player.objects.get(pk=place.who).nickname: place.deals for place in people}

    return deals_by_nickname


def field_size(browser, deal):
    page = browser.get(f"/daily/{deal.day_id}/{deal.number}/")
    return sum(result["count"] for result in page.context["results"])


def test_a_shared_tablet_plays_unranked_and_says_why(world, deals, browser, ranked):
    browser.play(1)
    browser.log_out().register("Second")
    assert "Another account has seen deal 1 on this device" in browser.get("/daily/").text
    hand = browser.play(1)
    assert "Not ranked: another account" in browser.get(f"/tables/{hand.table_id}/").text
    page = browser.get("/daily/").text
    assert ("Deal 1 is not ranked" in page, "Your average so far" in page) == (True, True)
    assert (ranked(), field_size(browser, deals[0])) == ({"First": 1}, 4)
    browser.play(2)
    next_day(world)
    assert ranked() == {"First": 1, "Second": 1}
    assert not Viewing.objects.exists()


def test_ones_own_phone_is_ranked_whatever_the_tablet_has_seen(world, browser, ranked):
    browser.play(1)
    browser.log_out().register("Second").get("/daily/")
    hand = Browser(world).log_in("Second").play(1)
    assert browser.get(f"/hands/{hand.slug}/").status_code == 200
    assert ranked() == {"First": 1, "Second": 1}


@pytest.mark.parametrize(
    "path",
    [
        "/hands/{hand.slug}/",
        "/hands/{hand.slug}/play/",
        "/tables/{hand.table_id}/",
        "/daily/{day}/1/",
    ],
)
def test_a_deal_played_elsewhere_and_read_here_marks_this_browser(
    world, deals, browser, ranked, path
):
    hand, other = browser.play(1), Browser(world).log_in("First")
    assert other.get(path.format(hand=hand, day=deals[0].day_id)).status_code == 200
    other.log_out().register("Second").play(1)
    assert ranked() == {"First": 1}


def test_looking_under_another_account_in_the_middle_of_a_hand(browser, ranked):
    seated = browser.sit(1)
    browser.log_out().register("Second").play(1)
    browser.log_in("First").finish(seated)
    assert ranked() == {}


def test_a_hand_begun_elsewhere_and_taken_up_in_the_browser_that_saw_it(world, browser, ranked):
    browser.play(1)
    seated = Browser(world).register("Second").sit(1)
    browser.log_in("Second").get("/resume/", follow=True)
    browser.finish(seated)
    assert ranked() == {"First": 1}


def test_a_voided_hand_was_seen_but_a_table_with_no_deal_was_not(world, deals, browser, ranked):
    voided = browser.sit(1)
    interventions.void(world.tables, voided.table_id, voided.table.hand.slug)
    browser.post(f"/daily/{deals[0].day_id}/2/play/")
    world.wait(21_000)
    browser.log_out().register("Second")
    assert [browser.play(number).attempt.is_second_look for number in (1, 2)] == [True, False]


def test_deleting_an_account_and_registering_again_counts_nothing_twice(
    world, deals, browser, ranked
):
    honest = Browser(world).register("Honest")
    honest.play(1)
    browser.play(1)
    assert field_size(honest, deals[0]) == 5
    browser.delete_account().register("First").play(1)
    assert (ranked(), field_size(honest, deals[0])) == ({"Honest": 1}, 4)
    next_day(world)
    assert field_size(honest, deals[0]) == 4


def test_an_operator_can_take_a_second_account_out_of_the_field(world, deals, browser):
    honest = Browser(world).register("Honest")
    honest.play(1)
    browser.play(1)
    Player.objects.filter(nickname="First").update(is_off_the_boards=True)
    assert field_size(honest, deals[0]) == 4
    assert "taken you off the boards" in browser.get("/daily/").text


def test_an_account_deleted_after_the_close_moves_no_score(world, deals, browser):
    browser.play(1)
    next_day(world)
    before = {place.who: place.percent for place in places(deals[0].day_id)}
    del before[browser.player.pk]
    browser.delete_account()
    assert {place.who: place.percent for place in places(deals[0].day_id)} == before
