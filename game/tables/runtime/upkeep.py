"""Periodic work that keeps the tables in order. The sweep runs it."""

from collections.abc import Collection
from functools import partial

from django.db.models import Q

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.models import Player
from game.realtime.clock import as_datetime
from game.realtime.heartbeat import is_silent
from game.realtime.models import Process
from game.tables.models import Claim, TableRow
from game.tables.play import absence, rewinding
from game.tables.seating import presence
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of

CLOSED_TABLES_KEPT_MS = 24 * 3_600_000


def bury_dead_processes(tables: Tables) -> None:
    for dead in tables.heartbeat.dead_processes(tables.now_ms()):
        forget = partial(presence.forget_process, process_id=dead)
        tables.change_open(forget, state__contains=f'"{dead}"')
        # One that has come back to life meanwhile reports its viewers again, and keeps its row.
        Process.objects.filter(is_silent(tables.now_ms()), pk=dead).delete()


def review_waiting_tables(tables: Tables) -> None:
    """Have the venues look at gathering tables that no deadline would ever wake."""
    tables.change_open(
        lambda draft: venue_of(draft.table).look_again(draft), is_gathering=True, due_ms=None
    )


def rewind_tables(tables: Tables) -> None:
    tables.change_open(rewinding.rewind)


def clear_closed_tables(tables: Tables) -> None:
    old = Q(closed_ms__lt=tables.now_ms() - CLOSED_TABLES_KEPT_MS, claims=None)
    batch = TableRow.objects.filter(old).values_list("pk", flat=True)[:500]
    TableRow.objects.filter(pk__in=list(batch)).delete()


def unseat_banned(tables: Tables, player_ids: Collection[int]) -> None:
    now = as_datetime(tables.now_ms())
    banned = Claim.objects.filter(pk__in=player_ids, player__banned_until__gt=now)
    _unseat(tables, dict(banned.exclude(table=None).values_list("pk", "table")))


def unseat_outsiders(tables: Tables) -> None:
    """Free the seats of those whom a closed site no longer admits."""
    site = SiteSettings.current()
    if site.is_closed:
        seats = dict(Claim.objects.exclude(table=None).values_list("pk", "table"))
        out = door.outsiders(seats, site)
        _unseat(tables, {pk: table_id for pk, table_id in seats.items() if pk in out})


def _unseat(tables: Tables, table_ids: dict[int, str]) -> None:
    tables.change_each(
        (table_id, partial(absence.leave, player_id=player_id, is_banned=True))
        for player_id, table_id in table_ids.items()
    )


def refresh_balances(tables: Tables, shown: Collection[Table]) -> None:
    coins = _coins_at(shown)
    stale = (t for t in shown if any(coins[who.player_id] != who.tally for _, who in t.people()))
    tables.change_each((table.id, _show_balances) for table in stale)


def _show_balances(draft: Draft) -> None:
    if draft.table.stage is Stage.WAITING:
        coins = _coins_at([draft.table])
        for seat, person in draft.table.people():
            draft.update_occupant(seat, tally=coins[person.player_id])


def _coins_at(tables: Collection[Table]) -> dict[int | None, int]:
    ids = [person.player_id for table in tables for _, person in table.people()]
    return dict(Player.objects.filter(pk__in=ids).values_list("pk", "coins"))
