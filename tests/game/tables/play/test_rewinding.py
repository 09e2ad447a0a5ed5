"""The system's clock is set back."""

import pytest

from game.realtime.heartbeat import GRACE_MS
from game.realtime.models import Process
from game.tables.runtime import upkeep
from game.tables.state import timing
from game.tables.state.snapshot import Stage

pytestmark = pytest.mark.parametrize("step_ms", [30_000, 3_600_000])


def set_back(world, step_ms):
    world.clock.now_ms -= step_ms
    upkeep.rewind_tables(world.tables)


def test_bots_come_deal_and_move_with_no_delay(world, step_ms):
    ann = world.sit()
    set_back(world, step_ms)
    world.wait(10_000)
    assert ann.table.stage is Stage.PLAYING
    world.play([ann], until=lambda state: state.turns and ann.seat not in state.waiting)
    moves = ann.table.hand.action_count
    set_back(world, step_ms)
    world.wait(2 * ann.table.setup.pace.bot_pause_ms)
    assert ann.table.hand.action_count > moves


def test_a_player_has_a_whole_clock_and_no_more(world, step_ms):
    landlord, *_ = world.lead()
    world.wait(5000)
    set_back(world, step_ms)
    clock_ms = landlord.table.setup.pace.clock_ms(landlord.state.phase)
    assert timing.deadline_ms(landlord.table, landlord.table.hand, landlord.seat) == (
        world.now_ms + clock_ms
    )
    world.wait(clock_ms)
    assert landlord.timeouts == 0
    world.wait(GRACE_MS + 1000)
    assert landlord.timeouts == 1


def test_a_process_that_died_before_the_step_is_found_dead(world, step_ms):
    world.start_server()
    world.servers.pop()
    set_back(world, step_ms)
    world.wait(10_000)
    assert Process.objects.count() == 1
