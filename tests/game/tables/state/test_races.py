"""Processes with stale memories, and threads that really run at once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import audit, engine
from game.bots.levels import Bot
from game.engine import Do, Phase
from game.hands.models import HandAction
from game.tables.play import deadlines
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
    load, command = store.load, simple_answer(landlord.table, landlord.seat)

    def load_slowly(*arguments, lock=False):
        world.clock.now_ms += 9000 * lock
        return load(*arguments, lock=lock)

    monkeypatch.setattr(store, "load", load_slowly)
    landlord.send(**command)
    assert (landlord.state.turns, landlord.table.hand.asked_ms) == (1, world.now_ms)


def test_a_click_and_its_timeout_make_one_move_and_a_plain_move_reads_only_its_row(world):
    people, other = world.lead(), world.start_server()
    for turn in range(6):
        person = people[turn % 3]
        table = other.tables.read(person.table_id)
        world.wait_until(timing.move_due_ms(table, table.hand, person.seat) - 1)
        world.clock.now_ms += 1
        command = simple_answer(table, person.seat)
        at_once(lambda: person.send(**command), lambda: deadlines.tick(other.tables, table.id))  # noqa: B023
        assert (person.state.turns, HandAction.objects.count()) == (
            turn + 1,
            table.hand.action_count + 1,
        )

    command = simple_answer(world.tables.read(table.id), people[0].seat)
    with CaptureQueriesContext(connection) as queries:
        people[0].send(**command)
    assert [query["sql"].split()[0] for query in queries] == [
        "BEGIN",
        "SELECT",
        "UPDATE",
        "INSERT",
        "COMMIT",
    ]


def test_a_bot_thinks_with_no_lock_held_and_again_if_the_hand_has_moved_on(world, monkeypatch):
    [ann] = world.deal(people=1)
    world.play([ann], until=lambda state: state.waiting != (ann.seat,))
    world.clock.now_ms = timing.playing_due_ms(ann.table, ann.table.hand)
    before, decide, is_locked = ann.table.hand.action_count, Bot.decide, []

    def think(*arguments):
        is_locked.append(connection.in_atomic_block)
        if len(is_locked) == 1:
            ann.switch_autoplay(True)
        return decide(*arguments)

    monkeypatch.setattr(Bot, "decide", think)
    assert deadlines.tick(world.tables, ann.table_id).hand.action_count == before + 1
    assert deadlines.tick(world.tables, ann.table_id).hand.action_count == before + 2
    assert is_locked == [False, False]
