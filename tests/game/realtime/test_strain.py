"""Overload is the site's outage."""

import pytest

from game.realtime.heartbeat import GRACE_MS
from game.realtime.strain import WEIGH_EVERY_MS, Strain
from game.tables.state.snapshot import Stage


def endure(world, strain, seconds, move_delay_s=0, queue_delay_s=0):
    for _ in range(int(seconds * 1000) // WEIGH_EVERY_MS):
        strain.weigh(world.now_ms, move_delay_s=move_delay_s, queue_delay_s=queue_delay_s)
        world.wait(WEIGH_EVERY_MS)


def charges(people):
    return [(each.timeouts, each.occupant.absence.escapes) for each in people]


def test_a_process_is_full_while_its_moves_lag_but_not_for_one_pause(world, caplog):
    strain = Strain(world.tables.heartbeat)
    endure(world, strain, 0.25, move_delay_s=30)
    assert not strain.is_full
    endure(world, strain, 5, move_delay_s=0.5)
    assert strain.is_full
    endure(world, strain, 10, move_delay_s=0.2)
    assert strain.is_full
    endure(world, strain, 5)
    assert not strain.is_full
    assert caplog.text.count("turns newcomers away") == 1


def test_it_is_behind_only_while_a_move_is_late_and_not_for_a_queue_of_pages(world):
    strain = Strain(world.tables.heartbeat)
    endure(world, strain, 0.25, move_delay_s=0.05)
    assert (strain.is_behind, strain.is_full) == (True, False)
    endure(world, strain, 0.25, queue_delay_s=1)
    assert not strain.is_behind


def test_moves_that_lag_cost_nobody_a_timeout_or_an_escape(world):
    people, strain = world.lead(), Strain(world.tables.heartbeat)
    people[1].disconnect()
    endure(world, strain, 60, move_delay_s=3)
    assert charges(people) == [(0, 0)] * 3
    endure(world, strain, 2 * GRACE_MS / 1000)
    assert charges(people)[0] == (1, 0)


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_queue_at_any_door_excuses_only_those_with_no_connection(world, is_elsewhere):
    _, queueing, _ = people = world.lead()
    strain = Strain((world.start_server() if is_elsewhere else world).tables.heartbeat)
    queueing.disconnect()
    endure(world, strain, 60, queue_delay_s=3)
    assert charges(people) == [(1, 0), (0, 0), (0, 0)]
    endure(world, strain, 2 * GRACE_MS / 1000)
    assert charges([queueing]) == [(1, 1)]


def test_a_queue_at_the_door_costs_nobody_a_seat(world):
    people, strain = [world.sit(connect=False) for _ in range(3)], Strain(world.tables.heartbeat)
    strain.is_out_of_connections = True
    endure(world, strain, 60)
    assert people[0].table.stage is not Stage.CLOSED
    assert [each.claim.table_id for each in people] == [people[0].table_id] * 3
    assert [each.occupant.absence.escapes for each in people] == [0] * 3
