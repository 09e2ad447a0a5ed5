"""Private tables: seats, the host, and the score."""

import pytest

from accounts.models import Player, Transfer
from accounts.refusals import Refusal
from game.models import Hand, HandSeat
from game.tables.seating import claims
from game.tables.state.snapshot import Stage
from game.tables.venues import private
from game.tables.venues.private import PrivateVenue
from tests.game.tables.venues.support import join, make_table
from tests.support.players import make_player


def play_next_hand(world, people):
    for person in people:
        person.ready()
    world.wait_for(lambda: people[0].table.running_hand)
    world.play(people)


def scores(table):
    return [occupant.tally for _, occupant in table.occupants()]


def test_a_match_keeps_a_score_and_moves_no_coins_or_experience(world):
    host = make_table(world, hands=2, rate=1000)
    people = [host, join(host), join(host)]
    for _ in range(2):
        assert not private.match_of(host.table).is_over
        play_next_hand(world, people)
    deltas = [
        sum(HandSeat.objects.filter(seat=n).values_list("delta", flat=True)) for n in range(3)
    ]
    assert scores(host.table) == deltas
    assert private.match_of(host.table).is_over
    assert set(Player.objects.values_list("coins", "experience")) == {(5000, 0)}
    assert not Transfer.objects.filter(reason="hand").exists()

    play_next_hand(world, people)
    last = HandSeat.objects.filter(hand=Hand.objects.latest("pk")).order_by("seat")
    assert scores(host.table) == [seat.delta for seat in last], "a new match starts from zero"


@pytest.mark.parametrize(
    ("mode", "wild"), [("happy", "rank"), ("classic", "card"), ("tournament", "none")]
)
def test_any_rule_set_is_played_with_the_bots_that_the_host_adds(world, mode, wild):
    host = make_table(world, mode=mode, wild=wild, four_with_two="on", play_s=45)
    world.wait(20_000)
    assert host.table.seats[1:] == (None, None), "no bot comes by itself"
    host.send("addbot", seat=1, level="easy")
    host.send("addbot", seat=2, level="normal")
    while not host.table.hands_played:
        play_next_hand(world, [host])
    rules = Hand.objects.latest("pk").rules
    assert (rules["mode"], rules["wild"], rules["four_with_two"]) == (mode, wild, True)
    assert host.table.setup.pace.play_ms == 45_000
    assert [who.bot_level for who in host.table.seats] == ["", "easy", "normal"]


def test_only_the_host_arranges_seats_and_only_between_hands(world):
    host = make_table(world)
    friend = join(host)
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("addbot", seat=2, level="easy")
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("remove", seat=0, label=host.occupant.label)
    host.send("addbot", seat=1, level="easy")
    assert friend.seat == 1, "a bot takes nobody's seat"
    host.send("addbot", seat=2, level="easy")
    world.wait_for(lambda: host.table.running_hand)
    with pytest.raises(Refusal, match="between hands"):
        host.send("remove", seat=1, label=friend.occupant.label)


def test_a_room_has_no_host(world):
    with pytest.raises(Refusal, match="Only the host"):
        world.sit().send("addbot", seat=1, level="easy")


def test_someone_removed_stays_out_and_a_late_click_removes_nobody_else(world):
    host = make_table(world)
    pest = join(host)
    click = {"seat": 1, "label": pest.occupant.label}
    host.send("remove", **click)
    assert (pest.seat, pest.claim) == (None, None)
    with pytest.raises(Refusal, match="removed you"):
        join(host, pest.player)
    friend = join(host)
    host.send("remove", **click)
    assert friend.seat == 1


def test_the_role_passes_on_and_a_leaver_keeps_the_score(world):
    host = make_table(world)
    people = [host, join(host), join(host)]
    play_next_hand(world, people)
    score = host.occupant.tally
    host.leave()
    assert private.match_of(host.table).host_id == people[1].player.pk
    assert join(host, host.player).occupant.tally == score != 0


def test_a_host_may_be_away_for_minutes_to_invite_people(world):
    host = make_table(world)
    host.disconnect()
    world.wait(PrivateVenue.absent_after_ms - 1000)
    assert host.seat == 0
    world.wait(2000)
    assert (host.table.stage, host.claim) == (Stage.CLOSED, None)


def test_nobody_has_two_seats(world):
    host, elsewhere = make_table(world), world.sit()
    with pytest.raises(claims.Busy):
        join(host, elsewhere.player)
    with pytest.raises(claims.Busy):
        make_table(world, elsewhere.player)
    assert join(host, host.player).table.seats[1:] == (None, None)


def test_a_full_table_takes_nobody(world):
    host = make_table(world)
    join(host), join(host)
    with pytest.raises(Refusal, match="full"):
        join(host, make_player())
