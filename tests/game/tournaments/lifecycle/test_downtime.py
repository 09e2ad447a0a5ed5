from datetime import timedelta

from game.tables.play import downtime as tables_downtime
from game.tournaments.lifecycle import advancing, timetable
from game.tournaments.models import Tournament
from game.tournaments.views.field import Field
from game.tournaments.views.situation import Situation
from tests.game.tournaments.simulation import assert_clean_audit, assert_complete, coins_of
from tests.support.club import set_site


def reopen_after(sim, tournament, minutes):
    sim.wait(minutes * 60_000)
    advancing.release_all(sim.now)
    tournament.refresh_from_db()
    assert tournament.due_at is None
    set_site(maintenance_since=None)
    advancing.release_all(sim.now)
    tournament.refresh_from_db()


def test_a_round_finishes_and_the_next_waits(sim):
    tournament = sim.open([{"rounds": 2}])
    sim.enter(tournament, 3)
    (table_id,) = sim.next_round(tournament)
    sim.deal(table_id)
    set_site(maintenance_since=sim.now)
    sim.play_out(table_id)
    for _ in range(3):
        sim.advance(tournament)
    assert (tournament.round, sim.table_ids(tournament)) == (2, [])
    assert_clean_audit()
    reopen_after(sim, tournament, 300)
    assert tournament.due_at == sim.now + timetable.TIME_TO_RETURN
    sim.run_quickly(tournament)
    assert_complete(tournament, 3)


def test_a_table_that_was_seated_but_not_dealt_waits_for_its_people(sim):
    tournament = sim.open()
    players = sim.enter(tournament, 3)
    (table_id,) = sim.next_round(tournament)
    set_site(maintenance_since=sim.now)
    assert [sim.tick(table_id).running_hand for _ in range(5)] == [None] * 5
    sim.wait(59_000)
    tables_downtime.call_all_back(sim.tables)
    set_site(maintenance_since=None)
    reopened_ms = sim.now_ms
    assert sim.deal(table_id).since_ms >= reopened_ms + 60_000
    assert sim.occupant(players[0]).absence.escapes == 0


def test_a_set_time_is_made_up_for_and_calls_nobody_meanwhile(sim):
    tournament = sim.open(start="once", once_at=sim.now + timedelta(minutes=5))
    players = sim.enter(tournament, 3)
    set_site(maintenance_since=sim.now)
    sim.advance(tournament)
    assert tournament.status == Tournament.Status.OPEN
    assert Situation(Field.of(tournament), players[0].pk, sim.now).summons is None
    reopen_after(sim, tournament, 20)
    assert tournament.due_at == sim.now + timetable.TIME_TO_RETURN
    sim.run_quickly(tournament)
    assert_complete(tournament, 3)


def test_those_who_signed_up_to_play_at_once_get_their_fees_back(sim):
    tournament = sim.open()
    players = sim.enter(tournament, 3)
    set_site(maintenance_since=sim.now)
    sim.advance(tournament)
    assert (tournament.status, tournament.field().count()) == (Tournament.Status.OPEN, 0)
    assert coins_of(players) == [5000] * 3
    assert_clean_audit()
