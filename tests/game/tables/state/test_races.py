"""Processes with stale memories, and threads that really run at once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import audit, engine
from game.engine import Do, Phase
from game.models import HandAction
from game.tables.state import store, timing
from tests.accounts.support import at_once
from tests.game.tables.world import World, simple_answer


@pytest.fixture
def world(transactional_db):
    yield World()
    assert list(audit.findings()) == []


def through_three_processes(world, people, command):
    """Each process remembers the table as it is now, and then all three write together."""
    servers = [world.servers[0], world.start_server(), world.start_server()]
    for server in servers:
        server.tables.read(people[0].table_id)
    pairs = zip(people, servers, strict=True)
    calls = [lambda pair=pair: pair[0].send(server=pair[1], **command) for pair in pairs]
    return at_once(*calls, refused=engine.IllegalAction)


def test_one_of_simultaneous_reveals_counts_and_all_of_simultaneous_doubles(world):
    ann, *_ = people = world.deal("happy")
    reveal = {"do": "reveal", "hand": ann.table.hand.slug}
    assert len(through_three_processes(world, people, reveal)) == 1
    (event,) = ann.state.events(Do.REVEAL)
    assert ann.state.landlord == event.seat

    world.wait_until(ann.table.hand.asked_ms)
    through_three_processes(world, people, {"do": "double", "question": ann.table.hand.question})
    assert (len(ann.state.events(Do.DOUBLE)), ann.state.phase) == (3, Phase.PLAYING)


def test_a_long_wait_for_the_lock_does_not_come_off_the_next_clock(world, monkeypatch):
    landlord, *_ = world.lead()
    waits_ms, save = [9000], store.save

    def save_slowly(*arguments, **options):
        world.clock.now_ms += waits_ms.pop() if waits_ms else 0
        save(*arguments, **options)

    monkeypatch.setattr(store, "save", save_slowly)
    landlord.answer()
    assert (landlord.state.turns, landlord.table.hand.asked_ms) == (1, world.now_ms)


def test_a_click_and_its_timeout_make_one_move_and_a_plain_move_reads_nothing(world):
    people, other = world.lead(), world.start_server()
    for turn in range(6):
        person = people[turn % 3]
        table = other.tables.read(person.table_id)
        world.wait_until(timing.move_due_ms(table, table.hand, person.seat) - 1)
        world.clock.now_ms += 1
        command = simple_answer(table, person.seat)
        at_once(lambda: person.send(**command), lambda: other.tables.tick(table.id))  # noqa: B023
        assert (person.state.turns, HandAction.objects.count()) == (
            turn + 1,
            table.hand.action_count + 1,
        )

    command = simple_answer(world.tables.read(table.id), people[0].seat)
    with CaptureQueriesContext(connection) as queries:
        people[0].send(**command)
    assert [query["sql"].split()[0] for query in queries] == ["BEGIN", "UPDATE", "INSERT", "COMMIT"]
