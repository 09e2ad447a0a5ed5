"""What a report is about. It is fixed when the form opens, since the table moves on."""

from contextlib import suppress
from datetime import timedelta

import msgspec
from django.core import signing
from django.db.models import QuerySet
from msgspec.structs import replace

from game.hands.models import Hand, HandSeat
from game.tables.runtime.process import tables
from game.tables.state.snapshot import Line, Table
from game.tables.state.store import Damaged, NoSuchTable
from game.tables.venues import venue_of

FORM_KEPT = timedelta(days=1)


class Evidence(msgspec.Struct, frozen=True):
    suspect_ids: tuple[int, ...]  # the report may name any one of them
    hand_id: int | None = None
    table_id: str = ""
    talk: tuple[Line, ...] = ()


def at_table(reporter_id: int, accused_id: int, table_id: str) -> Evidence | None:
    """Gather a table's evidence, if both players have had to do with that table."""
    if (table := _table_known_to(reporter_id, table_id)) is None:
        return None
    hand_id = _seats_at(table_id, accused_id).order_by("hand").values_list("hand", flat=True).last()
    has_spoken = any(line.player_id == accused_id for line in table.talk)
    if hand_id or has_spoken or table.has(accused_id):
        return Evidence((accused_id,), hand_id, table_id, _talk_at(table))
    return None


def of_hand(reporter_id: int, hand: Hand, only_id: int | None = None) -> Evidence:
    others = hand.seats.filter(player__isnull=False, player__deleted_at=None).order_by("seat")
    ids = others.exclude(player=reporter_id).values_list("player", flat=True)
    suspect_ids = (only_id,) if only_id else tuple(ids)
    return Evidence(suspect_ids, hand.pk, hand.table_id, talk_now(reporter_id, hand.table_id))


def of_player(reporter_id: int, accused_id: int) -> Evidence:
    """Gather the evidence of the last hand that the two have shared, if any."""
    shared = Hand.objects.filter(seats__player=reporter_id).filter(seats__player=accused_id)
    hand = shared.order_by("pk").last()
    return of_hand(reporter_id, hand, accused_id) if hand else Evidence((accused_id,))


def talk_now(reporter_id: int, table_id: str) -> tuple[Line, ...]:
    table = _table_known_to(reporter_id, table_id)
    return _talk_at(table) if table else ()


def sealed(evidence: Evidence, reporter_id: int) -> str:
    """Sign the evidence for the form to carry. The reporter cannot change it, but could read it.

    So it says nothing of blocks. Talk that a block hides is added when the form comes back.
    """
    heard = (line for line in evidence.talk if reporter_id not in line.unheard_by)
    evidence = replace(evidence, talk=tuple(replace(line, unheard_by=()) for line in heard))
    return signing.dumps(msgspec.to_builtins(evidence), salt=_salt(reporter_id), compress=True)


def unsealed(text: str, reporter_id: int) -> Evidence | None:
    with suppress(signing.BadSignature):
        fields = signing.loads(text, salt=_salt(reporter_id), max_age=FORM_KEPT)
        return msgspec.convert(fields, Evidence)
    return None


def _salt(reporter_id: int) -> str:
    return f"report by {reporter_id}"


def _table_known_to(player_id: int, table_id: str) -> Table | None:
    """Read the table, if it is still kept and this player could hear its talk."""
    with suppress(NoSuchTable, Damaged):
        table = tables.read(table_id)
        may_watch = not venue_of(table).why_not_watch(table, player_id)
        if table.has(player_id) or may_watch or _seats_at(table_id, player_id).exists():
            return table
    return None


def _seats_at(table_id: str, player_id: int) -> QuerySet[HandSeat]:
    return HandSeat.objects.filter(hand__table_id=table_id, player=player_id)


def _talk_at(table: Table) -> tuple[Line, ...]:
    return tuple(line for line in table.talk if line.player_id)
