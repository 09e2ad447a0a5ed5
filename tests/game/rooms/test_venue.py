"""Who sits where, before and between hands."""

from functools import partial

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from accounts.coins import ledger
from accounts.models import Player, Reason, ShippedDefault
from accounts.progress import daily_reward
from accounts.refusals import Refusal
from game.hands.models import Hand
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import TableRow
from game.tables.play import absence
from game.tables.runtime import upkeep
from game.tables.screen.viewer import Screen
from game.tables.seating import claims, presence, seats
from game.tables.state.snapshot import Closure, Stage
from tests.support.players import make_player


def bots_at(table):
    return [who.bot_level for _, who in table.occupants() if not who.player_id]


def spend(player, leaving):
    ledger.transfer(
        source_id=player.pk,
        target_id=None,
        amount=Player.objects.get(pk=player.pk).coins - leaving,
        reason=Reason.ADJUSTMENT,
        key="spent",
        now=timezone.now(),
    )


def after_a_hand(world, people=3):
    seated = world.deal(people=people)
    world.play(seated)
    return seated


def test_people_who_wait_in_one_room_are_seated_together(world):
    people = [world.sit() for _ in range(4)] + [world.sit(room="happy")]
    first, second, third = dict.fromkeys(each.table_id for each in people)
    assert [each.table_id for each in people] == [first, first, first, second, third]
    counts = {Room.objects.get(pk=pk).slug: n for pk, n in rooms.head_counts().items()}
    assert counts == {"novice": 4, "happy": 1}
    world.wait(0)
    assert people[0].table.stage is Stage.SHUFFLING


def test_an_account_has_one_seat(world):
    ann = world.sit()
    for room in ("novice", "happy"):
        with pytest.raises(claims.Busy) as busy:
            world.sit(ann.player, room)
        assert busy.value.path == f"/tables/{ann.table_id}/"


def test_a_request_that_loses_the_race_for_a_seat_leaves_no_table_behind(world, monkeypatch):
    ann = world.sit()
    monkeypatch.setattr(claims, "whereabouts", lambda player_id: None)
    for room in ("novice", "happy"):
        with pytest.raises(claims.Busy):
            world.sit(ann.player, room)
    assert (TableRow.objects.count(), len(ann.table.people())) == (1, 1)


def test_bots_fill_the_table_when_the_first_has_waited_long_enough(world):
    ann = world.sit()
    world.wait(3000)
    world.sit()
    world.wait(1999)
    assert bots_at(ann.table) == []
    world.wait(1)
    assert (bots_at(ann.table), ann.table.stage) == (["easy"], Stage.SHUFFLING)


def test_a_bot_has_the_purse_of_the_richest_person(world):
    poor, _rich = world.sit(make_player(coins=300)), world.sit(make_player(coins=9000))
    world.wait(6000)
    assert poor.state.purses == (300, 9000, 9000)


def test_one_whose_page_never_loads_delays_the_deal_for_twenty_seconds_at_most(world):
    ann, ghost = world.sit(), world.sit(connect=False)
    world.wait(19_999)
    assert ann.table.stage is Stage.WAITING
    world.wait(1)
    assert (ghost.claim, bots_at(ann.table)) == (None, ["easy", "easy"])


def test_a_table_closes_when_its_last_person_goes_and_is_cleared_a_day_later(world):
    ann = world.sit()
    ann.leave()
    assert (ann.table.closure, ann.claim, rooms.head_counts()) == (Closure.EMPTY, None, {})
    for ms, left in ((upkeep.CLOSED_TABLES_KEPT_MS, 1), (1, 0)):
        world.clock.now_ms += ms
        upkeep.clear_closed_tables(world.tables)
        assert TableRow.objects.count() == left


def test_the_next_hand_starts_when_all_have_asked_for_it(world):
    *eager, slow = after_a_hand(world)
    for each in eager:
        each.ready()
    world.wait(20_000)
    slow.send("ready", after=0)  # a late click, from before the last hand
    world.wait(0)
    assert slow.table.stage is Stage.WAITING
    slow.ready()
    world.wait(1000)
    assert (slow.table.stage, Hand.objects.count()) == (Stage.PLAYING, 2)


def test_one_who_is_idle_between_hands_is_unseated(world):
    *eager, idle = after_a_hand(world)
    for each in eager:
        each.ready()
    world.wait(29_999)
    assert idle.claim
    world.wait(1)
    assert (idle.claim, bots_at(eager[0].table)) == (None, ["easy"])


def test_a_bot_gives_up_its_seat_to_a_person_who_waits(world):
    (ann,) = after_a_hand(world, people=1)
    bob = world.sit()
    assert bob.table_id != ann.table_id
    ann.ready()
    assert (bob.table.closure, bob.claim.table_id) == (Closure.EMPTY, ann.table_id)
    bob.follow()
    world.wait(1000)
    assert (ann.table.stage, bots_at(ann.table)) == (Stage.PLAYING, ["easy"])


def test_one_who_has_dropped_out_is_not_brought_to_another_table(world):
    (ann,) = after_a_hand(world, people=1)
    bob = world.sit()
    bob.disconnect()
    ann.ready()
    world.wait(1000)
    assert (bob.claim.table_id, ann.table.stage) == (bob.table_id, Stage.PLAYING)


def test_one_who_gets_up_and_sits_down_again_is_seen_to_be_connected(world):
    ann, bob = world.sit(), world.sit()
    world.tables.change(ann.table_id, partial(absence.leave, player_id=bob.player.pk))
    world.sit(bob.player, connect=False)  # the socket has stayed open all along
    viewers, server = {ann.player.pk, bob.player.pk}, world.servers[0]
    assert bob.table.links[server.id] != presence.link_for(
        bob.table, viewers, with_watchers=False
    ), "no report is due"


@pytest.mark.parametrize("wait_ms", [4000, 5500], ids=["waiting", "shuffling"])
def test_coins_spent_before_the_deal_cost_the_seat(world, wait_ms):
    ann, bob = world.sit(), world.sit()
    world.wait(wait_ms)
    spend(bob.player, leaving=199)
    world.wait(3000)
    assert (bob.claim, ann.table.stage, len(ann.table.people())) == (None, Stage.PLAYING, 1)


def test_one_who_has_too_few_coins_left_is_told_so_and_keeps_the_result(world):
    (ann,) = after_a_hand(world, people=1)
    spend(ann.player, leaving=199)
    with pytest.raises(Refusal, match="Needs 200 coins"):
        ann.ready()
    assert ann.occupant.ready_since_ms is None


def test_an_edit_of_the_room_applies_from_the_next_deal(world):
    (ann,) = people = world.deal(people=1)
    Room.objects.update(rate=70, play_s=99, bot_level="normal")
    world.play(people)
    assert (ann.state.rules.rate, ann.table.setup.pace.play_ms) == (10, 20_000)
    ann.ready()
    world.wait(1000)
    assert (ann.state.rules.rate, ann.table.setup.pace.play_ms) == (70, 99_000)
    assert bots_at(ann.table) == ["normal", "normal"]


def test_a_room_that_is_closed_lets_its_hands_finish(world):
    (ann,) = people = world.deal(people=1)
    Room.objects.update(is_offered=False)
    world.play(people)
    assert Hand.objects.get().status == "finished"
    with pytest.raises(Refusal, match="closed"):
        ann.ready()


@pytest.mark.parametrize(
    ("edit", "stage"), [({"bot_wait_s": 5}, Stage.PLAYING), ({"is_offered": False}, Stage.CLOSED)]
)
def test_one_who_waits_in_a_room_without_bots_notices_an_edit(world, edit, stage):
    Room.objects.update(bot_wait_s=None)
    ann = world.sit()
    world.wait(60_000)
    upkeep.review_waiting_tables(world.tables)
    assert (ann.table.stage, bots_at(ann.table)) == (Stage.WAITING, [])
    Room.objects.update(**edit)
    upkeep.review_waiting_tables(world.tables)
    world.wait(1000)
    assert ann.table.stage is stage


def test_people_left_waiting_apart_in_a_room_without_bots_are_brought_together(world):
    Room.objects.update(bot_wait_s=None)
    ann, bob = world.sit(), world.sit()
    cy = make_player()
    TableRow.objects.update(is_gathering=False)  # as if it were locked just then
    assert rooms.sit(world.tables, cy, Room.objects.get(slug="novice")) != ann.table_id
    TableRow.objects.update(is_gathering=True)
    upkeep.review_waiting_tables(world.tables)
    assert ann.claim.table_id == bob.claim.table_id == cy.claim.table_id


def test_changing_table_never_leads_back_to_the_same_people(world):
    Room.objects.update(bot_wait_s=None)
    ann, bob, cy = people = world.deal()
    world.play(people)
    room, seen = Room.objects.get(slug="novice"), ann.table
    ann.leave()
    new_id = rooms.sit(world.tables, ann.player, room, avoid=seen)
    world.servers[0].connect(ann.player.pk, new_id)
    bob.ready()
    cy.leave()
    cy = world.sit(cy.player)
    upkeep.review_waiting_tables(world.tables)
    assert ann.claim.table_id not in (bob.claim.table_id, cy.claim.table_id)
    assert len(world.tables.read(new_id).people()) == 1


def test_a_balance_that_changes_between_hands_is_shown_at_the_seat(world):
    ann, *_ = people = world.deal()
    world.play(people)
    version = ann.table.version
    upkeep.refresh_balances(world.tables, [ann.table])
    assert ann.table.version == version
    balance = daily_reward.claim(ann.player.pk, timezone.now()).target_balance
    upkeep.refresh_balances(world.tables, [ann.table])
    assert ann.occupant.tally == balance


def test_bots_come_at_once_when_nobody_else_could(world):
    seated = world.sit()
    world.wait(1500)
    assert seated.table.stage is Stage.WAITING
    world.empty_the_lobby()
    world.wait(500)
    assert seated.table.stage is Stage.SHUFFLING


def test_a_site_gets_the_house_rule_rooms_once_and_keeps_its_own_of_that_name(db):
    Room.objects.filter(slug="clumped").delete()
    Room.objects.filter(slug="common").update(rate=77)
    for is_owed, count in ((False, 9), (True, 10)):
        if is_owed:
            ShippedDefault.objects.filter(name="game.house-rule rooms").delete()
        emit_post_migrate_signal(0, False, "default")
        assert Room.objects.count() == count
    assert Room.objects.get(slug="common").rate == 77


def test_someone_whom_a_tournament_calls_is_sent_the_result_first(world, monkeypatch):
    [ann] = world.deal(people=1)
    screen = Screen(ann.player.pk, ann.table, "en")
    screen.update(ann.table, world.now_ms)
    monkeypatch.setattr(seats, "called_away", lambda table, seat=ann.seat: [seat])
    world.play([ann])
    frame = screen.update(ann.table, world.now_ms)
    assert ann.seat is None
    assert frame.index("data-delta") < frame.index('<i id="go"')
