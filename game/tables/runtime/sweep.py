"""Once a second, each process repairs whatever a lost message or a dead process left undone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from functools import partial

from game.tables.runtime import access, close_codes
from game.tables.runtime.hub import Hub
from game.tables.runtime.upkeep import Job
from game.tables.runtime.workers import Workers
from game.tables.state import store
from game.tables.state.clock import as_datetime
from game.tables.state.heartbeat import BEAT_EVERY_MS, MISSED_BEATS_TO_DIE
from game.tables.state.store import OUTAGE

logger = logging.getLogger(__name__)
LEFT_TO_ITS_TIMER_MS = 300
ACCESS_OVERLAP_MS = 30_000  # a change is stamped before it commits, and on another clock
FORGET_EVERY_MS = 30_000


class Sweep:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._tables = hub, hub.tables
        self._worker = Workers("sweep", 1, hub.tables.health)
        self._for_chores = Workers("chores", 1, hub.tables.health)
        self._access_checked_ms = hub.tables.now_ms()
        self._access_changes: dict[int, datetime | None] = {}
        self._is_database_down = False
        self._last_beat_ms = self._missed_beats = 0

    def start(self, periodic: Iterable[Job]) -> None:
        jobs: list[tuple[Callable[[], Awaitable[object]], int]]
        jobs = [(self._sweep, BEAT_EVERY_MS), (self._check_access, BEAT_EVERY_MS)]
        jobs.append((self._let_go_if_cut_off, BEAT_EVERY_MS))
        jobs.append((self._forget_unwatched, FORGET_EVERY_MS))
        jobs.append((partial(self._hub.door.take_census, self._for_chores), BEAT_EVERY_MS))
        for job, every_ms in jobs:
            self._hub.spawn(self._repeat(job, every_ms))
        for chore in periodic:
            run = partial(self._for_chores.run, chore.run, self._tables)
            self._hub.spawn(self._repeat(run, chore.every_ms))

    async def _repeat(self, job: Callable[[], Awaitable[object]], every_ms: int) -> None:
        while not self._hub.is_stopping:
            try:
                await job()
            except OUTAGE as error:
                if not self._is_database_down:
                    logger.error("the database is out of reach: %s", str(error).partition("\n")[0])
                self._is_database_down = True
            except Exception:
                if not self._hub.is_stopping:
                    logger.exception("a periodic job failed")
            await asyncio.sleep(every_ms / 1000)

    async def _sweep(self) -> None:
        hub = self._hub
        shown = {table_id: audience.table.version for table_id, audience in hub.audiences.items()}
        overdue, versions = await self._worker.run(self._look, shown)
        self._is_database_down = False
        for table_id in overdue:
            hub.tick(table_id)
        for table_id, version in versions:
            hub.catch_up(table_id, version)
        for audience in [each for each in hub.audiences.values() if each.has_failed_to_report]:
            hub.report_presence(audience)

    def _look(self, shown: dict[str, int]) -> tuple[list[str], list[tuple[str, int]]]:
        self._tables.health.beat(self._tables.now_ms())
        return self._tables.overdue(LEFT_TO_ITS_TIMER_MS), store.newer_than(shown)

    async def _let_go_if_cut_off(self) -> None:
        """The others take this process for dead by now, and expect its players to come to them."""
        beat_ms = self._tables.health.last_beat_ms
        self._missed_beats = self._missed_beats + 1 if beat_ms == self._last_beat_ms else 0
        self._last_beat_ms = beat_ms
        if self._missed_beats >= MISSED_BEATS_TO_DIE:
            for viewer in [each for at in self._hub.audiences.values() for each in at.viewers]:
                await viewer.dismiss(close_codes.TRY_LATER)

    async def _check_access(self) -> None:
        now_ms = self._tables.now_ms()
        since = as_datetime(self._access_checked_ms - ACCESS_OVERLAP_MS)
        changes = await self._worker.run(access.changed_since, since)
        if fresh := {pk for pk, at in changes.items() if self._access_changes.get(pk) != at}:
            viewers = [each for table in self._hub.audiences.values() for each in table.viewers]
            for viewer in (each for each in viewers if each.player_id in fresh):
                may_stay = await self._worker.run(
                    access.may_stay, viewer.session_key, viewer.player_id, as_datetime(now_ms)
                )
                if not may_stay:
                    await viewer.dismiss()
            await self._worker.run(access.unseat_banned, self._tables, list(fresh))
        self._access_changes, self._access_checked_ms = changes, now_ms

    async def _forget_unwatched(self) -> None:
        self._tables.forget_all_but(self._hub.audiences)
