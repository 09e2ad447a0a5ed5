"""Periodic jobs that keep the tables in order. game.jobs says how often each runs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.db.models import Q

from game.models import Venue
from game.tables.models import Process, TableRow
from game.tables.seating import presence
from game.tables.state.changing import Tables
from game.tables.state.heartbeat import DEAD_AFTER_MS
from game.tables.venues.room import RoomKind

CLOSED_TABLES_KEPT_MS = 24 * 3_600_000


class Job(NamedTuple):
    """It must be safe for several processes to run at once."""

    run: Callable[[Tables], object]
    every_ms: int


def bury_dead_processes(tables: Tables) -> None:
    for dead in tables.health.dead_processes(tables.now_ms()):
        linked = TableRow.objects.filter(closed_ms=None, state__contains=f'"{dead}"')
        forget = partial(presence.forget_process, process_id=dead)
        tables.change_each((pk, forget) for pk in linked.values_list("pk", flat=True))
        # One that has come back to life meanwhile reports its viewers again, and keeps its row.
        Process.objects.filter(pk=dead, beat_ms__lt=tables.now_ms() - DEAD_AFTER_MS).delete()


def review_waiting_tables(tables: Tables) -> None:
    """In a room without bots, no deadline would ever wake them."""
    waiting = TableRow.objects.filter(is_gathering=True, due_ms=None, venue=Venue.ROOM)
    tables.change_each((pk, RoomKind().look_again) for pk in waiting.values_list("pk", flat=True))


def clear_closed_tables(tables: Tables) -> None:
    old = Q(closed_ms__lt=tables.now_ms() - CLOSED_TABLES_KEPT_MS, claims=None)
    batch = TableRow.objects.filter(old).values_list("pk", flat=True)[:500]
    TableRow.objects.filter(pk__in=list(batch)).delete()
