"""Escapes and the lock; and outages, which are neither."""

from datetime import timedelta
from functools import partial

import pytest

from accounts import moderation
from game.hands.models import Hand
from game.realtime.clock import as_datetime
from game.realtime.heartbeat import DEAD_AFTER_MS, GRACE_MS
from game.realtime.models import Process
from game.rooms.models import Room
from game.tables.play import absence, deadlines
from game.tables.runtime import upkeep
from game.tables.seating import claims
from game.tables.state import timing
from game.tables.state.snapshot import Stage
from tests.support.players import make_player


def charges(people):
    return [(each.timeouts, each.occupant.absence.escapes) for each in people]


def test_a_reload_is_no_escape_and_one_unbroken_absence_is_one(world):
    _, _, ann = world.lead()
    ann.disconnect()
    world.wait(9999)
    ann.connect()
    ann.disconnect()
    world.wait(9999)
    assert ann.occupant.absence.escapes == 0
    world.wait(1)
    assert ann.occupant.absence.escapes == 1
    world.wait(30_000)
    assert ann.occupant.absence.escapes == 1


def test_a_player_is_present_while_any_tab_is_open_on_any_process(world):
    _, _, ann = world.lead()
    ann.connect(world.start_server())
    ann.disconnect()
    world.wait(15_000)
    assert (ann.occupant.presence.away_since_ms, ann.occupant.absence.escapes) == (None, 0)


def test_leaving_is_one_escape_however_long_it_lasts(world):
    _, _, ann = world.lead()
    ann.leave()
    ann.leave()
    world.wait(15_000)
    world.tables.change(ann.table_id, partial(absence.come_back, player_id=ann.player.pk))
    world.wait(0)  # the timer may fire before his new socket is reported
    ann.connect()
    assert (ann.occupant.absence.escapes, ann.occupant.absence.has_left) == (1, False)
    ann.leave()
    assert ann.occupant.absence.escapes == 2


def test_one_who_has_left_is_settled_like_anyone_and_only_then_is_free(world):
    ann, *others = world.lead()
    ann.leave()
    with pytest.raises(claims.Busy):
        world.sit(ann.player, "happy")
    world.play(others)
    ann.player.refresh_from_db()
    assert ann.player.coins == 5000 + ann.player.hand_seats.get().delta != 5000
    assert (ann.claim, ann.seat) == (None, None)


def test_the_fourth_escape_locks_the_player_until_the_hand_ends(world):
    Room.objects.update(play_s=60)
    ann, *others = world.lead()
    for _ in range(3):
        ann.leave()
        ann.connect()
    assert not ann.claim.is_locked
    ann.disconnect()
    world.wait(10_000)
    ann.connect()
    ann.answer()
    assert (claims.whereabouts(ann.player.pk), ann.state.turns) == ("/locked/", 0)
    world.play(others)
    assert ann.claim is None
    assert world.sit(ann.player).occupant.absence.escapes == 0


def test_escapes_are_counted_afresh_in_each_hand(world):
    ann, *_ = people = world.lead()
    for _ in range(3):
        ann.leave()
        ann.connect()
    world.play(people)
    for each in people:
        each.ready()
    world.wait(1000)
    ann.leave()
    assert (ann.occupant.absence.escapes, ann.claim.is_locked) == (1, False)


def test_a_redeal_frees_one_who_has_left(world):
    people = world.deal()
    people[0].leave()
    for _ in people:
        asked = people[people[1].state.waiting[0]]
        asked.answer("pass") if asked is not people[0] else world.wait(16_400)
    assert (people[0].claim, Hand.objects.earliest("pk").status) == (None, "redeal")


def test_autoplay_finishes_a_banned_players_hand_with_no_escape(world):
    ann, *others = world.lead()
    waiting, now = world.sit(), as_datetime(world.now_ms)
    boss = make_player(is_staff=True, is_superuser=True)
    for each in (ann, waiting):
        moderation.ban(moderation.Order(each.player.pk, boss, "rude", now), now + timedelta(days=1))
    upkeep.unseat_banned(world.tables, [each.player.pk for each in (ann, waiting, *others)])
    ann.disconnect()
    assert (waiting.claim, ann.state.autoplay.count(True)) == (None, 1)
    world.wait(12_000)
    assert ann.occupant.absence.escapes == 0
    world.play(others)
    assert (ann.claim, Hand.objects.get().status) == (None, "finished")


@pytest.mark.parametrize("is_clean", [False, True], ids=["killed", "stopped"])
def test_an_outage_longer_than_the_clock_costs_nothing(world, is_clean):
    people = world.lead()
    people[2].disconnect()  # he was reloading just then
    old = world.servers.pop()
    if is_clean:
        old.tables.heartbeat.resign()
    world.wait(300_000)
    world.start_server()
    world.wait(GRACE_MS - 1000)
    for each in people:
        each.connect()
    world.wait(GRACE_MS - 1000)
    assert charges(people) == [(0, 0)] * 3
    assert Process.objects.count() == len(people[0].table.links) == 1


def test_those_who_do_not_return_after_an_outage_are_charged_in_the_end(world):
    people = world.lead()
    world.servers.clear()
    world.wait(300_000)
    world.start_server()
    world.wait(DEAD_AFTER_MS + GRACE_MS + 1000)
    assert charges(people) == [(1, 1), (0, 1), (0, 1)]


def test_only_the_players_of_a_dead_process_are_excused(world):
    landlord, second, third = people = world.lead()
    landlord.connect(dying := world.start_server())
    landlord.disconnect()
    world.wait(18_000)
    world.servers.remove(dying)
    third.disconnect()
    world.wait(DEAD_AFTER_MS + GRACE_MS - 1000)
    assert charges(people) == [(0, 0), (0, 0), (0, 1)]
    assert (
        landlord.occupant.presence.away_since_ms is None,
        second.occupant.presence.excused_until_ms,
    ) == (False, 0)


def test_reloading_after_an_outage_does_not_stop_the_clock_for_ever(world):
    landlord, *_ = world.lead()
    world.servers.pop().tables.heartbeat.resign()
    world.start_server()
    for _ in range(6):
        landlord.connect()
        world.wait(8000)
        landlord.disconnect()
    assert landlord.timeouts == 1


def test_a_database_outage_costs_nothing_and_buries_no_process(world):
    people, other = world.lead(), world.start_server()
    world.wait(8000)
    world.clock.now_ms += 60_000
    world.tables.heartbeat.note_failure()
    assert world.tables.heartbeat.dead_processes(world.now_ms) == []
    deadlines.tick(world.tables, people[0].table_id)  # before the first heartbeat
    world.wait(GRACE_MS)
    assert charges(people) == [(0, 0)] * 3
    assert Process.objects.filter(pk=other.id).exists()
    world.wait(2000)
    assert people[0].timeouts == 1


def test_a_click_that_could_not_be_saved_earns_more_time(world, monkeypatch):
    landlord, *_ = world.lead()
    world.wait(19_000)
    save = Process.save

    def fail_meanwhile(process):
        world.tables.heartbeat.note_failure()
        save(process)

    with monkeypatch.context() as patch:
        patch.setattr(Process, "save", fail_meanwhile)
        world.servers[0].beat()
    world.wait(10_000)
    assert landlord.timeouts == 0


def test_one_who_gives_up_on_a_frozen_process_is_excused(world):
    landlord, *_ = world.lead()
    landlord.connect(frozen := world.start_server())
    landlord.disconnect()
    world.wait(15_000)
    world.servers.remove(frozen)
    world.wait(5000)
    world.servers.append(frozen)
    landlord.disconnect(frozen)
    world.wait(timing.ABSENT_AFTER_MS + 1000)
    assert charges([landlord]) == [(0, 0)]


def test_an_outage_between_hands_unseats_nobody(world):
    people = world.lead()
    world.play(people)
    world.servers.clear()
    world.wait(300_000)
    world.start_server()
    world.wait(GRACE_MS - 1000)
    for each in people:
        each.connect()
        each.ready()
    world.wait(1000)
    assert (people[0].table.stage, len(people[0].table.people())) == (Stage.PLAYING, 3)
