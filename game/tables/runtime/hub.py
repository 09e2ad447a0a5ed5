"""Carries each committed table to its viewers, and wakes tables when they are due."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from channels.layers import BaseChannelLayer
from django.db import connection

from game.realtime.hub import CountedSocket, SocketHub
from game.realtime.workers import OUTAGE, Workers
from game.tables.play import absence, deadlines
from game.tables.runtime.group_commit import PATIENCE_S, GroupCommit
from game.tables.runtime.relay import Relay
from game.tables.seating import presence
from game.tables.state import timing
from game.tables.state.changing import Edit, Tables
from game.tables.state.snapshot import Stage, Table
from game.tables.state.store import NoSuchTable
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)
FAILING_TABLE_PUT_OFF_MS = 10_000
LONGEST_REPORT_DELAY_MS = 5000


class Viewer(CountedSocket, Protocol):
    async def show(self, table: Table) -> None: ...


@dataclass
class Audience:
    """A table's viewers in this process."""

    table: Table
    viewers: list[Viewer] = field(default_factory=list)
    is_reporting: bool = False
    has_failed_to_report: bool = False  # the sweep then tries again
    next_card: asyncio.TimerHandle | None = None


class Hub(SocketHub):
    """Adds the tables to the sockets: who views which, and the timers of their deadlines."""

    def __init__(self, tables: Tables, layer: BaseChannelLayer | None = None) -> None:
        super().__init__(tables.now_ms, tables.heartbeat, tables.attendance)
        self.tables = tables
        self.audiences: dict[str, Audience] = {}
        # SQLite takes one writer at a time, and each further connection spoils the others' cache.
        is_sqlite = connection.vendor == "sqlite"
        # Apart, so that no click waits behind a thinking bot.
        self.for_people = Workers("people", 1 if is_sqlite else 4, tables.heartbeat)
        self.for_timers = Workers("timers", 2, tables.heartbeat)
        # PostgreSQL groups commits by itself, and there a group's row locks could deadlock.
        self._group = GroupCommit(tables, self.for_people) if is_sqlite else None
        self._relay = Relay(tables.heartbeat.process_id, layer)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._ticking: dict[str, bool] = {}  # whether it has fallen due again meanwhile
        # On their way to the database: each with its table, and the time from which it is late.
        self._changes: dict[asyncio.Future[Table], tuple[str, float]] = {}
        tables.publish = self._publish_from_thread
        self.spawn(self._relay.listen(self.catch_up))

    def longest_change_s(self) -> float:
        now = self._loop.time()
        return now - min([now, *(due for _, due in self._changes.values())])

    async def open(self, table_id: str, player_id: int | None) -> Table:
        """Read the table for a new viewer to `join`. A player who had left it is back."""
        table = await self.for_newcomers.run(self.tables.read, table_id)
        seat = table.seat_of(player_id)
        if player_id and seat is not None and table.occupant(seat).absence.has_left:
            return await self.change(table_id, partial(absence.come_back, player_id=player_id))
        return table

    def join(self, viewer: Viewer, table: Table) -> None:
        audience = self.audiences.setdefault(table.id, Audience(table))
        audience.viewers.append(viewer)
        self._deliver(table, even_if_known=True)

    def leave(self, viewer: Viewer, table_id: str) -> None:
        if (audience := self.audiences.get(table_id)) and viewer in audience.viewers:
            audience.viewers.remove(viewer)
            self.report_presence(audience)

    async def change(self, table_id: str, edit: Edit, *, can_wait: bool = False) -> Table:
        if self._group:
            changed = self._group.change(table_id, edit, can_wait=can_wait)
        else:
            changed = self.for_people.run(self.tables.change, table_id, edit)
        self._changes[changed] = (table_id, self._loop.time() + PATIENCE_S * can_wait)
        try:
            self._deliver(table := await changed)
            return table
        finally:
            del self._changes[changed]

    def catch_up(self, table_id: str, version: int) -> None:
        audience = self.audiences.get(table_id)
        if audience and audience.table.version < version:
            self.spawn(self._read(table_id))

    def tick(self, table_id: str) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        is_running = table_id in self._ticking
        self._ticking[table_id] = is_running
        if not is_running:
            self.spawn(self._tick(table_id))

    def report_presence(self, audience: Audience) -> None:
        """Bring the table's record of this process's viewers up to date, if it is not."""
        if audience.is_reporting or self.is_stopping:
            return
        audience.has_failed_to_report = False
        if self._is_misreported(audience):
            audience.is_reporting = True
            self.spawn(self._report(audience))
        elif not audience.viewers:
            self.audiences.pop(audience.table.id, None)

    def _publish_from_thread(self, table: Table, due_ms: int | None) -> None:
        news = partial(self._published, table, due_ms)
        if not (self.is_stopping or (self._group and self._group.take_along(news))):
            self._loop.call_soon_threadsafe(news)

    def _published(self, table: Table, due_ms: int | None) -> None:
        """Pass on a change that this process made, and set the timer for what follows it."""
        self._deliver(table)
        if self._relay.note(table.links, table.id, table.version):
            self.spawn(self._relay.tell())
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        if due_ms is not None:
            self._set_timer(table.id, due_ms)

    def _set_timer(self, table_id: str, due_ms: int) -> None:
        self._timers[table_id] = self._loop.call_later(
            self._until(due_ms), self._ring, table_id, due_ms
        )

    def _ring(self, table_id: str, due_ms: int) -> None:
        if self.tables.now_ms() < due_ms:  # Windows' timers can be 16 ms early
            self._set_timer(table_id, due_ms)
        else:
            self.tick(table_id)

    def _deliver(self, table: Table, *, even_if_known: bool = False) -> None:
        audience = self.audiences.get(table.id)
        if audience and (even_if_known or audience.table.version < table.version):
            before = audience.table
            audience.table = table = table if before.version < table.version else before
            self._refresh(audience)
            if even_if_known or (table.links, table.seats) != (before.links, before.seats):
                self.report_presence(audience)

    def _refresh(self, audience: Audience) -> None:
        if audience.next_card:
            audience.next_card.cancel()
        due_ms = timing.next_card_ms(audience.table, self.tables.now_ms())
        if due_ms is not None and audience.viewers:
            audience.next_card = self._loop.call_later(self._until(due_ms), self._refresh, audience)
        self.spawn(self._show(audience))

    async def _show(self, audience: Audience) -> None:
        for viewer in list(audience.viewers):
            try:
                await viewer.show(audience.table)
            except Exception:
                logger.exception("table %s could not be shown to a viewer", audience.table.id)

    async def _read(self, table_id: str) -> None:
        self._deliver(await self.for_people.run(self.tables.read, table_id))

    async def _tick(self, table_id: str) -> None:
        try:
            # A click that came in time must not lose to its timeout by waiting for a thread.
            if earlier := [change for change, (at, _) in self._changes.items() if at == table_id]:
                await asyncio.wait(earlier)
            if not self.is_stopping:  # if it is, its players are cut off and must not time out
                self._deliver(await self.for_timers.run(deadlines.tick, self.tables, table_id))
        except (NoSuchTable, *OUTAGE):
            pass
        except Exception:
            if not self.is_stopping:
                logger.exception("table %s failed, and is put off", table_id)
                await self.for_timers.run(self.tables.put_off, table_id, FAILING_TABLE_PUT_OFF_MS)
                self._ticking[table_id] = False
        finally:
            if self._ticking.pop(table_id):
                self.tick(table_id)

    async def _report(self, audience: Audience) -> None:
        # A large round's tables start later, and one report then does for all who have come.
        if (ahead_ms := audience.table.since_ms - self.tables.now_ms()) > 0:
            await asyncio.sleep(min(ahead_ms, LONGEST_REPORT_DELAY_MS) / 1000)
        process_id, viewer_ids = self.tables.heartbeat.process_id, _player_ids(audience)
        try:
            edit = partial(absence.report_viewers, process_id=process_id, viewer_ids=viewer_ids)
            await self.change(audience.table.id, edit)
        except Exception:
            audience.has_failed_to_report = True
            raise
        finally:
            audience.is_reporting = False
        self.report_presence(audience)

    def _is_misreported(self, audience: Audience) -> bool:
        table = audience.table
        link = table.links.get(self.tables.heartbeat.process_id)
        is_open = table.stage is not Stage.CLOSED
        with_watchers = venue_of(table).names_watchers
        due = presence.link_for(table, _player_ids(audience), with_watchers=with_watchers)
        return is_open and link != due

    def _until(self, moment_ms: int) -> float:
        return max(moment_ms + 1 - self.tables.now_ms(), 0) / 1000


def _player_ids(audience: Audience) -> set[int | None]:
    return {viewer.player_id for viewer in audience.viewers}
