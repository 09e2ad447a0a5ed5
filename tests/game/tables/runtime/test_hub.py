"""The hub's timers and threads, on a real event loop."""

import asyncio
import threading
from functools import partial
from unittest.mock import AsyncMock, Mock, patch

import pytest
from django.db import OperationalError, connection

from game.hands.models import HandAction
from game.realtime.sweep import Job
from game.realtime.workers import Workers
from game.tables.models import TableRow
from game.tables.play import commands
from game.tables.runtime.group_commit import PATIENCE_S
from game.tables.runtime.hub import FAILING_TABLE_PUT_OFF_MS, LONGEST_REPORT_DELAY_MS, Hub
from game.tables.runtime.sweep import Sweep
from game.tables.state import store, timing
from tests.game.tables.world import World


@pytest.fixture
def world(transactional_db):
    return World()


def on_a_hub(world, scenario):
    """Runs the scenario, and then whatever it has set going."""

    async def run():
        hub = Hub(world.tables)
        hub.for_timers = Workers("timers", 1, world.tables.heartbeat)
        await scenario(hub)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
        for workers in (hub.for_people, hub.for_timers):
            await workers.run(lambda: connection.close())
            workers.stop()

    asyncio.run(run())
    world.tables.publish = lambda table, due_ms: None


def run_out_the_clock(world, person):
    world.wait_until(timing.move_due_ms(person.table, person.table.hand, person.seat) - 1)
    world.clock.now_ms += 1


def test_a_table_that_raises_is_logged_and_put_off_and_the_rest_go_on(world, caplog):
    (broken, *_), (sound, *_) = world.lead(), world.lead()
    HandAction.objects.filter(hand=broken.table.hand.id).update(entry=[])
    world.tables.forget_all_but(())
    TableRow.objects.filter(pk=broken.table_id).update(due_ms=None)
    run_out_the_clock(world, sound)
    TableRow.objects.filter(pk=broken.table_id).update(due_ms=1)
    overdue = world.tables.overdue()

    async def sweep(hub):
        for table_id in overdue:
            hub.tick(table_id)

    on_a_hub(world, sweep)
    assert (overdue, sound.timeouts) == ([broken.table_id, sound.table_id], 1)
    assert f"table {broken.table_id} failed" in caplog.text
    assert (
        TableRow.objects.get(pk=broken.table_id).due_ms == world.now_ms + FAILING_TABLE_PUT_OFF_MS
    )


def test_a_click_that_waits_for_a_thread_is_not_overtaken_by_its_timeout(world):
    landlord, *_ = world.lead()
    run_out_the_clock(world, landlord)
    play = commands.Play(landlord.table.hand.question, landlord.state.hands[landlord.seat][:1])
    edit = partial(commands.carry_out, command=play, player_id=landlord.player.pk)

    async def click_behind_a_slow_job(hub):
        is_free = threading.Event()
        hub.for_people.run(is_free.wait)
        hub.spawn(hub.change(landlord.table_id, edit))
        hub.tick(landlord.table_id)
        await asyncio.sleep(0)
        await hub.for_timers.run(lambda: None)  # a timeout that did not wait would be done now
        is_free.set()

    on_a_hub(world, click_behind_a_slow_job)
    assert (landlord.state.turns, landlord.timeouts) == (1, 0)


@pytest.mark.parametrize("can_wait", [False, True])
def test_a_change_is_not_late_while_it_gives_way(world, can_wait):
    landlord, *_ = world.lead()

    async def change(hub):
        with patch.object(asyncio.get_running_loop(), "time", return_value=100) as now:
            assert hub.longest_change_s() == 0
            hub.spawn(hub.change(landlord.table_id, lambda draft: None, can_wait=can_wait))
            await asyncio.sleep(0)
            now.return_value += 1
            assert hub.longest_change_s() == (1 - PATIENCE_S if can_wait else 1)

    on_a_hub(world, change)


def test_a_process_that_is_stopping_charges_nobody(world):
    landlord, *_ = world.lead()
    run_out_the_clock(world, landlord)

    async def stop(hub):
        hub.is_stopping = True
        hub.tick(landlord.table_id)

    on_a_hub(world, stop)
    assert landlord.timeouts == 0


def test_only_the_tables_that_have_moved_on_are_reported(world):
    (moved, *_), (still, *_) = world.lead(), world.lead()
    shown = {each.table_id: each.table.version for each in (moved, still)} | {"gone": 1}
    moved.answer()
    assert store.newer_than(shown) == [(moved.table_id, moved.table.version)]
    assert store.newer_than({}) == []


def test_the_sweep_repeats_a_report_of_presence_that_failed(world, monkeypatch):
    person = world.sit(connect=False)
    table = person.table

    class Page:
        player_id = person.player.pk

        async def show(self, table):
            pass

    def fail(*arguments, **options):
        raise OperationalError

    async def join_in_an_outage(hub):
        with monkeypatch.context() as patch:
            patch.setattr(store, "save", fail)
            hub.join(Page(), table)
            await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        assert hub.audiences[table.id].table.links == {}
        sweep = Sweep(hub)
        sweep._worker = hub.for_timers
        await sweep._sweep()

    on_a_hub(world, join_in_an_outage)
    assert person.occupant.presence.away_since_ms is None


def test_all_who_come_to_a_table_before_its_start_are_reported_in_one_change(world):
    people = [world.sit(connect=False) for _ in range(3)]
    ahead = world.now_ms + 3_600_000
    table = world.tables.change(people[0].table_id, lambda draft: draft.update(since_ms=ahead))
    sleep, slept_s = asyncio.sleep, []

    async def come_one_by_one(hub):
        all_have_come = asyncio.Event()

        async def sleep_until_then(seconds):
            slept_s.append(seconds)
            await all_have_come.wait()

        with patch("asyncio.sleep", sleep_until_then):
            for person in people:
                hub.join(Mock(player_id=person.player.pk, show=AsyncMock()), table)
                await sleep(0)
        world.tables.publish = lambda table, due_ms: None  # or the hub would go on to deal
        all_have_come.set()

    on_a_hub(world, come_one_by_one)
    assert slept_s == [LONGEST_REPORT_DELAY_MS / 1000]
    assert all(person.occupant.presence.is_connected for person in people)
    assert people[0].table.version == table.version + 1


def test_a_timer_that_fires_early_is_set_again(world):
    landlord, *_ = world.lead()
    run_out_the_clock(world, landlord)
    table, due_ms = landlord.table, world.now_ms
    world.clock.now_ms -= 16

    async def ring_early(hub):
        hub._published(table, due_ms)
        first = hub._timers[table.id]
        while hub._timers[table.id] is first:
            await asyncio.sleep(0.005)
        world.clock.now_ms = due_ms
        while not hub._tasks:
            await asyncio.sleep(0)

    on_a_hub(world, ring_early)
    assert landlord.timeouts == 1


def test_the_sweep_notices_a_clock_that_is_set_back_but_not_one_that_runs_on(world):
    noticed = []

    async def follow(hub):
        sweep = Sweep(hub)
        sweep._for_jobs = hub.for_timers
        for step_ms in (0, 60_000, -30_000, 60_000):
            world.clock.now_ms += step_ms
            await sweep._follow_the_clock([Job(lambda _, ms=step_ms: noticed.append(ms), None)])

    on_a_hub(world, follow)
    assert noticed == [0, -30_000]
