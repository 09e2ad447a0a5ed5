"""Several connections at once, as from several processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from accounts.refusals import Refusal
from game.tables.models import TableRow
from game.tournaments.lifecycle import advancing, directing, entries
from game.tournaments.models import Entry, Tournament
from tests.game.tournaments.simulation import Simulation, assert_clean_audit, assert_complete
from tests.support.players import make_player


@pytest.fixture
def sim(transactional_db):
    return Simulation()


def at_once(jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        with suppress(Refusal):
            job()
        connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


def test_a_rush_overfills_nothing_and_no_step_is_taken_twice(sim):
    tournament = sim.open([{"rounds": 2}], most_players=6, break_s=0)
    players = [make_player() for _ in range(8)]
    at_once([partial(sim.sign_up, tournament, player) for player in [*players, *players[:2]]])
    assert tournament.field().count() == 6
    for _ in range(5):
        tournament.refresh_from_db()
        at_once([partial(advancing.advance, sim.tables, tournament)] * 4)
        for table_id in sim.table_ids(tournament):
            sim.play_out(table_id)
    tournament.refresh_from_db()
    assert_complete(tournament, 6)
    assert TableRow.objects.count() == 4
    assert_clean_audit()


def test_two_operators_and_the_site_at_once(sim):
    tournament = sim.open([{"rounds": 2}], most_players=9, break_s=0)
    players = sim.enter(tournament, 7)
    start = partial(directing.start_now, sim.tables, tournament.pk)
    leave = partial(entries.withdraw, tournament.pk, players[0].pk, sim.now)
    removals = [
        partial(directing.remove, sim.tables, tournament.pk, player.entries.get().pk)
        for player in players
    ]
    at_once([start, start, leave, removals[0], removals[1], removals[1]])
    first, *others = sim.next_round(tournament)
    step = partial(advancing.advance, sim.tables, tournament)
    at_once([partial(sim.play_out, first), step, *removals[2:], step])
    assert_clean_audit()
    for table_id in others:
        sim.play_out(table_id)
    sim.run_quickly(tournament)
    assert_complete(tournament, tournament.field_size)
    assert_clean_audit()


def test_two_tournaments_that_start_together_do_not_share_a_player(sim):
    both = [sim.open(start="once", once_at=sim.now + timedelta(seconds=1)) for _ in range(2)]
    for player in sim.enter(both[0], 3):
        sim.sign_up(both[1], player)
    sim.wait(1000)
    at_once([partial(advancing.advance, sim.tables, tournament) for tournament in both])
    assert Tournament.objects.filter(status="running").count() == 1
    assert Entry.objects.filter(withdrawal="busy").count() == 3
    assert_clean_audit()
