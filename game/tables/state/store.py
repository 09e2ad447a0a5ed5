"""Reads and writes tables. Only `changing` writes through it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from msgspec.structs import replace

from game import engine
from game.engine.flow import replay
from game.hands.models import Hand, HandAction
from game.tables.models import TableRow
from game.tables.state.rows import rows_of
from game.tables.state.snapshot import Arrangement, LiveHand, Stage, Table

NumberedAction = tuple[int, int, engine.Action]  # with its hand's id, and its number there

_FIELDS = Arrangement.__struct_fields__
_DECODER = msgspec.json.Decoder(Arrangement)

# Plain SQL, for the statements of every move: docs/measurements.md has what the ORM would cost.
_SELECT = "SELECT version, hand_id, action_count, asked_ms, state FROM tables_table WHERE id = %s"
_ADD_ACTION = "INSERT INTO game_handaction (hand_id, number, entry, at_ms) VALUES (%s, %s, %s, %s)"


class NoSuchTable(LookupError):
    pass


class Damaged(Exception):
    """The stored table or its hand makes no sense. Only voiding it helps."""


class Outlook(NamedTuple):
    """What follows from a table by the rules of play, and is stored with it to search by."""

    due_ms: int | None  # when the site next has to act
    is_gathering: bool  # whether strangers may be seated


def load(table_id: str, known: Table | None = None, *, lock: bool = False) -> Table:
    """Read the table as it now is, fetching only what `known` lacks. May raise Damaged."""
    with connection.cursor() as cursor:
        # SQLite locks no rows, since each of its transactions holds the one write lock.
        is_locking = lock and cursor.db.features.has_select_for_update
        cursor.execute(f"{_SELECT} FOR NO KEY UPDATE" if is_locking else _SELECT, [table_id])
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
    """Give the id and version of each of these tables that has moved on."""
    if not versions:
        return []
    # Given the ids as a list, the ORM would spend 10 ms on a thousand.
    ids = RawSQL(", ".join(["%s"] * len(versions)), list(versions))
    stored = rows_of(TableRow.objects.filter(pk__in=ids), "pk", "version")
    return [(table_id, version) for table_id, version in stored if version > versions[table_id]]


def without_hand(table_id: str, version: int, state: str) -> Table:
    """Decode a row's `state`, without replaying its hand. May raise Damaged."""
    try:
        arrangement = _DECODER.decode(state)
    except msgspec.DecodeError as error:
        raise Damaged(f"table {table_id}: {error}") from None
    values = {name: getattr(arrangement, name) for name in _FIELDS}
    return Table(id=table_id, version=version, **values)


def readable(rows: QuerySet[TableRow]) -> Iterator[Table]:
    """Yield these tables without their hands, passing over any that is damaged."""
    for row in rows.values_list("pk", "version", "state").iterator():
        with suppress(Damaged):
            yield without_hand(*row)


def insert(table: Table, outlook: Outlook) -> None:
    TableRow.objects.create(
        id=table.id,
        venue=table.venue,
        room_id=table.room_id,
        tournament_id=table.tournament_slug,
        due_ms=outlook.due_ms,
        **_arrangement_columns(table, outlook.is_gathering),
    )


def save(
    table: Table, actions: list[NumberedAction], outlook: Outlook, now_ms: int, is_rearranged: bool
) -> None:
    """Write a locked table's next version and its new actions, in the caller's transaction."""
    columns: dict[str, Any] = {
        "version": table.version,
        "due_ms": outlook.due_ms,
        "action_count": table.hand.action_count if table.hand else 0,
        "asked_ms": table.hand.asked_ms if table.hand else 0,
    }
    if is_rearranged:
        columns |= _arrangement_columns(table, outlook.is_gathering)
    assignments = ", ".join(f"{name} = %s" for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE tables_table SET {assignments} WHERE id = %s", [*columns.values(), table.id]
        )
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
