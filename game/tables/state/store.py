"""Reads and writes tables. Every write is conditional on the version that was read."""

from collections.abc import Mapping, Sequence

import msgspec
from django.db import Error, InterfaceError, OperationalError, connection
from msgspec.structs import replace

from game import engine
from game.engine.flow import replay
from game.models import Hand, HandAction
from game.tables.models import TableRow
from game.tables.state.snapshot import Arrangement, LiveHand, Stage, Table

OUTAGE = (OperationalError, InterfaceError)

_FIELDS = Arrangement.__struct_fields__
_DECODER = msgspec.json.Decoder(Arrangement)

# Plain SQL: building these queries with the ORM costs more than all else in a move.
_SELECT = "SELECT version, hand_id, action_count, asked_ms, state FROM tables_table WHERE id = %s"
_ADD_ACTION = "INSERT INTO game_handaction (hand_id, number, entry, at_ms) VALUES (%s, %s, %s, %s)"
_NEWER = """SELECT stored.id, stored.version FROM {} AS known JOIN tables_table AS stored
    ON stored.id = known.key WHERE stored.version > CAST(known.value AS bigint)"""


class NoSuchTable(LookupError):
    pass


class Damaged(Exception):
    """The stored table or its hand makes no sense. Only voiding it helps."""


class Overtaken(Exception):
    """Another writer was first."""


def load(table_id: str, known: Table | None = None, *, lock: bool = False) -> Table:
    """The table as it now is, reading only what `known` lacks. May raise Damaged."""
    with connection.cursor() as cursor:
        cursor.execute(
            _SELECT + (" FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""),
            [table_id],
        )
        row = cursor.fetchone()
    if row is None:
        raise NoSuchTable(table_id)
    version, hand_id, action_count, asked_ms, state = row
    if known and known.version == version:
        return known
    table = without_hand(table_id, version, state)
    if hand_id is None:
        return table
    try:
        hand = _load_hand(hand_id, action_count, asked_ms, known.hand if known else None)
    except Error:
        raise
    except Exception as error:
        # Only its type: the message might name cards.
        raise Damaged(f"table {table_id}: its hand fails with {type(error).__name__}") from None
    return replace(table, hand=hand)


def newer_than(versions: Mapping[str, int]) -> list[tuple[str, int]]:
    """The id and version of each of these tables that has moved on."""
    pairs = "json_each(%s)" if connection.vendor == "sqlite" else "json_each_text(%s::json)"
    with connection.cursor() as cursor:
        cursor.execute(_NEWER.format(pairs), [msgspec.json.encode(versions).decode()])
        return list(cursor.fetchall())


def without_hand(table_id: str, version: int, state: str) -> Table:
    """What a row's `state` alone says."""
    try:
        arrangement = _DECODER.decode(state)
    except msgspec.DecodeError as error:
        raise Damaged(f"table {table_id}: {error}") from None
    values = {name: getattr(arrangement, name) for name in _FIELDS}
    return Table(id=table_id, version=version, **values)


def insert(table: Table, *, due_ms: int | None, is_gathering: bool) -> None:
    TableRow.objects.create(
        id=table.id,
        venue=table.venue,
        room_id=table.room_id,
        due_ms=due_ms,
        **_arrangement_columns(table, is_gathering),
    )


def save(
    table: Table,
    actions: Sequence[tuple[int, int, engine.Action]],
    *,
    now_ms: int,
    due_ms: int | None,
    is_gathering: bool | None,
) -> None:
    """Write the next version and its (hand id, number, action)s, in the caller's transaction.

    `is_gathering` is None if the arrangement is as it was.
    """
    columns: dict[str, object] = {
        "version": table.version,
        "due_ms": due_ms,
        "action_count": table.hand.action_count if table.hand else 0,
        "asked_ms": table.hand.asked_ms if table.hand else 0,
    }
    if is_gathering is not None:
        columns |= _arrangement_columns(table, is_gathering)
    assignments = ", ".join(f"{name} = %s" for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE tables_table SET {assignments} WHERE id = %s AND version = %s",
            [*columns.values(), table.id, table.version - 1],  # type: ignore[list-item]
        )
        if not cursor.rowcount:
            raise Overtaken
        for hand_id, number, action in actions:
            entry = msgspec.json.encode(action.as_dict()).decode()
            cursor.execute(_ADD_ACTION, [hand_id, number, entry, now_ms])


def _arrangement_columns(table: Table, is_gathering: bool) -> dict[str, object]:
    return {
        "state": msgspec.json.encode({name: getattr(table, name) for name in _FIELDS}).decode(),
        "hand_id": table.hand.id if table.hand else None,
        "is_gathering": is_gathering,
        "closed_ms": table.since_ms if table.stage is Stage.CLOSED else None,
    }


def _load_hand(hand_id: int, action_count: int, asked_ms: int, known: LiveHand | None) -> LiveHand:
    if not known or known.id != hand_id or known.action_count > action_count:
        hand = Hand.objects.get(pk=hand_id)
        known = LiveHand(hand_id, hand.slug, hand.opening_state(), 0, asked_ms)
    state = known.state
    if known.action_count < action_count:
        # Actions are only ever added, so these match the row whatever has happened since.
        rows = HandAction.objects.filter(
            hand_id=hand_id, number__gte=known.action_count, number__lt=action_count
        )
        entries = list(rows.order_by("number").values_list("entry", flat=True))
        if known.action_count + len(entries) != action_count:
            raise HandAction.DoesNotExist
        state = replay(state, map(engine.Action.from_dict, entries))
    return replace(known, state=state, action_count=action_count, asked_ms=asked_ms)
