"""Every venue, by every way in, under every condition: what is stored, and what the player reads.

A condition may begin before the player comes, while they wait for cards, or in the middle of a
hand. After each case the audit must be clean. A new venue joins by its line in `ways.WAYS`.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import pytest
from django.utils import timezone

from accounts.auth import deletion
from accounts.backends import ThrottledBackend
from accounts.models import Player
from accounts.refusals import Refusal
from game.tables.venues import VENUES
from tests.game.everywhere.evening import Evening
from tests.game.everywhere.ways import (
    OPEN_IN_MAINTENANCE,
    WAYS,
    inviting_a_friend,
    signing_up_ahead,
)

pytestmark = pytest.mark.usefixtures("calendar")


class Effect(Enum):
    PLAYS_ON = auto()
    TURNED_AWAY = auto()  # a running hand is finished by auto-play, and is no escape
    NO_NEW_HAND = auto()


class Condition(NamedTuple):
    begin: Callable[[Evening], object]
    effect: Effect
    told: str = ""
    is_guest: bool = False


CONDITIONS = {
    "a guest": Condition(lambda evening: None, Effect.PLAYS_ON, is_guest=True),
    "a restart": Condition(Evening.restart, Effect.PLAYS_ON),
    "a ban": Condition(Evening.ban, Effect.TURNED_AWAY, "This account is banned Reason: Rude"),
    "a closed site": Condition(Evening.close_the_site, Effect.TURNED_AWAY, "is for members"),
    "kept out": Condition(Evening.keep_out, Effect.TURNED_AWAY, "Only an operator can let"),
    "maintenance": Condition(Evening.begin_maintenance, Effect.NO_NEW_HAND, "for maintenance"),
}
EVERY_WAY = [(venue, way) for venue, ways in WAYS.items() for way in ways]
FIRST_WAYS = [(venue, ways[0]) for venue, ways in WAYS.items()]

each_way = pytest.mark.parametrize(("venue", "way"), EVERY_WAY)
# Once a player has a place, it no longer matters how they came by it, but for a set time.
each_venue = pytest.mark.parametrize(("venue", "way"), FIRST_WAYS)
each_place = pytest.mark.parametrize(("venue", "way"), [*FIRST_WAYS, ("event", signing_up_ahead)])
each_condition = pytest.mark.parametrize("condition", CONDITIONS.values(), ids=list(CONDITIONS))


@pytest.fixture
def condition():
    """For the cases of a deleted account, which take no other."""
    return Condition(lambda evening: None, Effect.PLAYS_ON)


@pytest.fixture
def evening(world, monkeypatch, condition):
    return Evening(world, monkeypatch, is_guest=condition.is_guest)


def test_every_venue_has_its_ways_in_listed():
    assert {venue for venue, _way in EVERY_WAY} == set(VENUES) - {"rated"}  # seats no person


@each_way
@each_condition
def test_coming_in(evening, venue, way, condition):
    enter = way(evening.world, evening.player)
    condition.begin(evening)
    page = enter(evening.browser)

    is_let_through = condition.effect is Effect.NO_NEW_HAND and way in OPEN_IN_MAINTENANCE
    if condition.effect is Effect.PLAYS_ON or is_let_through:
        assert (page.status_code, evening.has_a_place) == (200, True)
        assert ("Closed for maintenance" in page.text) == is_let_through
    else:
        assert (evening.has_a_place, evening.coins) == (False, 5000)
        assert condition.told in evening.reads(page)
    if condition.is_guest:  # once for each way, to see that it leads to this venue's cards
        assert evening.wait_for_cards()
        assert evening.hands == [(venue, "running")]


@each_place
@each_condition
def test_waiting_for_cards(evening, venue, way, condition):
    path = way(evening.world, evening.player)(evening.browser).request["PATH_INFO"]
    assert evening.has_a_place
    condition.begin(evening)

    if condition.effect is Effect.PLAYS_ON:
        assert evening.wait_for_cards()
        assert f"/tables/{evening.table.id}/" == evening.browser.get("/resume/").url
        return
    assert (evening.wait_for_cards(seconds=10), evening.hands) == (False, [])
    is_put_off = condition.effect is Effect.NO_NEW_HAND and way is signing_up_ahead
    assert ("has been put off" if is_put_off else condition.told) in evening.reads(path)
    if evening.has_a_place:
        assert condition.effect is Effect.NO_NEW_HAND
        evening.end_maintenance()
        assert evening.wait_for_cards()
    else:
        assert evening.coins == 5000


@each_venue
@each_condition
def test_in_a_hand(evening, venue, way, condition):
    way(evening.world, evening.player)(evening.browser)
    assert evening.wait_for_cards()
    evening.settle_the_auction()
    table_id, seat = evening.table.id, evening.table.seat_of(evening.player.pk)
    condition.begin(evening)
    evening.run_jobs()
    is_turned_away = condition.effect is Effect.TURNED_AWAY
    state = evening.table.running_hand.state
    assert state.autoplay[seat] == is_turned_away
    assert not any(each.is_automatic for each in state.history if each.seat == seat)
    evening.world.wait(11_000)  # after which an absence would be an escape

    table = evening.world.tables.read(table_id)
    assert table.occupant(seat).absence.escapes == 0
    page = evening.browser.get(f"/tables/{table_id}/", follow=True)
    if is_turned_away:
        assert condition.told in evening.reads(page)
    else:
        assert page.context["seat"] == seat
        assert condition.told in page.text

    evening.world.finish(table_id, "easy")
    evening.run_jobs()
    assert (venue, "finished") in evening.hands
    assert not Player.objects.filter(coins_held=True).exists()
    if is_turned_away:
        assert not evening.has_a_place


@each_way
def test_an_account_that_is_deleted_as_it_comes_in_gets_no_seat(evening, venue, way, monkeypatch):
    enter, read_log_in = way(evening.world, evening.player), ThrottledBackend.get_user

    def read_and_then_delete(backend, player_id):
        player = read_log_in(backend, player_id)
        if player == evening.player:
            deletion.delete_account(player_id, timezone.now())
        return player

    monkeypatch.setattr(ThrottledBackend, "get_user", read_and_then_delete)
    page = enter(evening.browser)
    assert (evening.has_a_place, evening.coins) == (False, 0)
    told = "only your friends" if way is inviting_a_friend else "This account has been deleted."
    assert told in evening.reads(page)


@each_place
def test_an_account_cannot_be_deleted_from_under_its_seat(evening, venue, way):
    way(evening.world, evening.player)(evening.browser)
    for _moment in ("waiting", "in a hand"):
        with pytest.raises(Refusal) as refusal:
            deletion.delete_account(evening.player.pk, timezone.now())
        assert str(refusal.value) in evening.reads(evening.browser.post("/account/delete/"))
        assert evening.wait_for_cards()
