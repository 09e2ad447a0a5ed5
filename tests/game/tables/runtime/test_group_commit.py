"""Moves that share a commit fare just as they would alone."""

import asyncio
import logging
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Transfer
from game.engine import Action, Do, IllegalAction, Refusal
from game.hands.models import HandAction
from game.realtime.workers import Workers
from game.tables.models import Claim
from game.tables.play import commands, moves
from game.tables.runtime.group_commit import PATIENCE_S, GroupCommit
from tests.game.tables.world import World


@pytest.fixture
def world(transactional_db):
    return World()


def lead(person, cards=None):
    play = commands.Play(person.table.hand.question, cards or person.state.hands[person.seat][:1])
    return person.table_id, partial(commands.carry_out, command=play, player_id=person.player.pk)


def at_once(world, edits):
    """Returns each edit's table, or its exception."""

    async def run():
        writer = Workers("writer", 1, world.tables.heartbeat)
        group = GroupCommit(world.tables, writer)
        changes = (group.change(*edit) for edit in edits)
        outcomes = await asyncio.gather(*changes, return_exceptions=True)
        await writer.run(lambda: connection.close())
        writer.stop()
        return outcomes

    return asyncio.run(run())


def test_moves_at_several_tables_take_one_commit_and_are_published_after_it(world):
    landlords = [world.lead()[0] for _ in range(3)]
    edits, published = list(map(lead, landlords)), []
    world.tables.publish = lambda table, due_ms: published.append(connection.in_atomic_block)
    with CaptureQueriesContext(connection) as queries:
        world.tables.change_together(edits)
    assert [query["sql"] for query in queries].count("COMMIT") == 1
    assert not any("SAVEPOINT" in query["sql"] for query in queries)
    assert published == [False] * 3
    assert [landlord.state.turns for landlord in landlords] == [1, 1, 1]


def test_a_refused_a_repeated_and_a_stale_move_each_get_their_own_answer(world):
    refused, repeated, stale = (world.lead()[0] for _ in range(3))
    stale.send("phrase", world.start_server(), key="hello")
    edits = [lead(refused, ("WW",)), lead(repeated), lead(repeated), lead(stale)]
    illegal, *tables = at_once(world, edits)
    assert isinstance(illegal, IllegalAction)
    assert illegal.reason is Refusal.NOT_HELD
    assert tables == [repeated.table, repeated.table, stale.table]
    assert [each.state.turns for each in (refused, repeated, stale)] == [0, 1, 1]
    assert len(stale.table.talk) == 1


def test_a_table_whose_write_fails_takes_no_other_with_it(world):
    before, damaged, after = (world.lead()[0] for _ in range(3))
    hand = damaged.table.hand
    stray = HandAction.objects.create(hand_id=hand.id, number=hand.action_count, entry={}, at_ms=0)
    outcomes = at_once(world, [lead(before), lead(damaged), lead(after)])
    assert isinstance(outcomes[1], IntegrityError)
    assert [each.state.turns for each in (before, damaged, after)] == [1, 0, 1]
    stray.delete()


def test_nor_does_one_that_cannot_be_stored_at_all(world):
    damaged, sound = (world.lead()[0] for _ in range(2))
    spoil = (damaged.table_id, lambda draft: draft.update(next_seed=object()))
    failure, table = at_once(world, [spoil, lead(sound)])
    assert isinstance(failure, TypeError)
    assert table.hand.state.turns == sound.state.turns == 1


def test_an_edit_that_fails_halfway_leaves_nothing_in_the_shared_commit(world):
    failing, sound = (world.lead()[0] for _ in range(2))

    def write_and_fail(draft):
        Claim.objects.all().delete()
        raise LookupError

    failure, table = at_once(world, [(failing.table_id, write_and_fail), lead(sound)])
    assert isinstance(failure, LookupError)
    assert (table.hand.state.turns, Claim.objects.count()) == (1, 6)


def test_a_group_that_waited_long_for_the_lock_is_timed_from_then(world):
    landlords = [world.lead()[0] for _ in range(2)]

    def wait_for_the_lock(execute, sql, *more):
        world.clock.now_ms += 9000 * sql.startswith("SELECT version")
        return execute(sql, *more)

    edits = list(map(lead, landlords))
    with connection.execute_wrapper(wait_for_the_lock):
        _, table = world.tables.change_together(edits)
    assert (table.hand.state.turns, table.hand.asked_ms) == (1, world.now_ms)


def test_a_hand_that_ends_beside_a_refused_move_is_paid_and_logged_once(world, caplog):
    ending, refused = (world.lead()[0] for _ in range(2))

    def play_out(draft):
        while hand := draft.table.running_hand:
            moves.perform(draft, Action(hand.state.waiting[0], Do.AUTO))

    with caplog.at_level(logging.INFO):
        table, illegal = world.tables.change_together(
            [(ending.table_id, play_out), lead(refused, ("WW",))]
        )
    assert isinstance(illegal, IllegalAction)
    assert (table, table.hands_played) == (ending.table, 1)
    assert Transfer.objects.filter(reference=table.hand.slug).count() == 2
    assert caplog.text.count("finished") == 1


@pytest.mark.parametrize(
    ("waited_s", "groups"),
    [
        (0, [["first"], ["move", "other move"], ["ready"], ["other ready"]]),
        (PATIENCE_S, [["first"], ["move", "other move", "ready", "other ready"]]),
    ],
)
def test_what_can_wait_lets_moves_go_first_but_not_for_ever(world, waited_s, groups):
    written, now_s = [], 0

    def note(edits):
        written.append([name for name, _ in edits])
        return edits

    async def run():
        nonlocal now_s
        writer = Workers("writer", 1, world.tables.heartbeat)
        group = GroupCommit(SimpleNamespace(change_together=note), writer, lambda: now_s)
        names = ("first", "ready", "move", "other ready", "other move")
        changes = [group.change(name, None, can_wait="ready" in name) for name in names]
        now_s = waited_s
        assert await asyncio.gather(*changes) == [(name, None) for name in names]
        await writer.run(lambda: connection.close())
        writer.stop()

    asyncio.run(run())
    assert written == groups
