"""Once a second, each process repairs whatever a lost message or a dead process left undone."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from functools import partial

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.models import Player
from game.realtime import close_codes, socket_limits
from game.realtime.clock import as_datetime
from game.realtime.heartbeat import BEAT_EVERY_MS, MISSED_BEATS_TO_DIE
from game.realtime.strain import WEIGH_EVERY_MS
from game.realtime.workers import Workers
from game.tables.play import rewinding
from game.tables.runtime import upkeep
from game.tables.runtime.hub import Hub
from game.tables.state import store
from game.tables.state.snapshot import Stage
from game.tables.state.store import OUTAGE
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)
LEFT_TO_ITS_TIMER_MS = 300
LOGINS_OVERLAP_MS = 30_000  # a change is stamped before it commits, and on another clock
FORGET_EVERY_MS = 30_000


class Sweep:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._tables = hub, hub.tables
        self._worker = Workers("sweep", 1, hub.tables.heartbeat)
        self._for_jobs = Workers("jobs", 1, hub.tables.heartbeat)
        self._for_slow_jobs = Workers("slow jobs", 1, hub.tables.heartbeat)
        self._census = socket_limits.Census(hub.tables.heartbeat.process_id)
        self._logins_checked_ms = hub.tables.now_ms()
        self._login_changes: dict[int, datetime | None] = {}
        self._is_database_down = False
        self._last_beat_ms = self._missed_beats = 0
        self._clock_offset_ms = math.inf  # it may have been set back while the site was down

    def start(self, jobs: Collection[upkeep.Job]) -> None:
        steps = (
            self._sweep,
            self._check_logins,
            self._shut_out_strangers,
            self._let_go_if_cut_off,
            self._count_sockets,
            self._refresh_balances,
            partial(self._follow_the_clock, [job for job in jobs if job.every_ms is None]),
        )
        for step in steps:
            self._hub.spawn(self._repeat(step, BEAT_EVERY_MS))
        self._hub.spawn(self._repeat(self._weigh_strain, 0))
        self._hub.spawn(self._repeat(self._forget_unwatched, FORGET_EVERY_MS))
        for job in jobs:
            if job.every_ms:
                workers = self._for_slow_jobs if job.is_slow else self._for_jobs
                run = partial(workers.run, job.run, self._tables)
                self._hub.spawn(self._repeat(run, job.every_ms))

    def stop(self) -> None:
        self._worker.stop()
        self._for_jobs.stop()

    def finish_slow_jobs(self) -> None:
        self._for_slow_jobs.stop()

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
        self._tables.heartbeat.beat(self._tables.now_ms())
        return self._tables.overdue(LEFT_TO_ITS_TIMER_MS), store.newer_than(shown)

    async def _let_go_if_cut_off(self) -> None:
        """After so many missed beats the others take this process for dead. Its players move."""
        beat_ms = self._tables.heartbeat.last_beat_ms
        self._missed_beats = self._missed_beats + 1 if beat_ms == self._last_beat_ms else 0
        self._last_beat_ms = beat_ms
        if self._missed_beats >= MISSED_BEATS_TO_DIE:
            for socket in self._hub.sockets():
                await socket.dismiss(close_codes.TRY_LATER)

    async def _weigh_strain(self) -> None:
        hub, loop, pause_s = self._hub, asyncio.get_running_loop(), WEIGH_EVERY_MS / 1000
        expected = loop.time() + pause_s
        await asyncio.sleep(pause_s)
        hub.strain.weigh(
            self._tables.now_ms(),
            move_delay_s=max(loop.time() - expected, hub.longest_change_s()),
            door_delay_s=max(door.longest_wait_s() for door in hub.doors()),
        )

    async def _follow_the_clock(self, jobs: list[upkeep.Job]) -> None:
        """Deadlines go by the system's clock, so one that is set back would put them all off."""
        offset_ms = self._tables.now_ms() - asyncio.get_running_loop().time() * 1000
        if offset_ms < self._clock_offset_ms - rewinding.TOLERANCE_MS:
            for job in jobs:
                await self._for_jobs.run(job.run, self._tables)
        self._clock_offset_ms = offset_ms

    async def _check_logins(self) -> None:
        """A log-out, a new password or a ban ends the sockets that it concerns."""
        now_ms = self._tables.now_ms()
        since = as_datetime(min(self._logins_checked_ms, now_ms) - LOGINS_OVERLAP_MS)
        changed = Player.objects.filter(access_changed_at__gt=since)
        changes = await self._worker.run(
            lambda: dict(changed.values_list("pk", "access_changed_at"))
        )
        if fresh := {pk for pk, at in changes.items() if self._login_changes.get(pk) != at}:
            for socket in self._hub.sockets():
                if socket.player_id in fresh and not await socket.is_still_allowed():
                    await socket.dismiss(close_codes.FORBIDDEN)
            await self._worker.run(upkeep.unseat_banned, self._tables, fresh)
        self._login_changes, self._logins_checked_ms = changes, now_ms

    async def _shut_out_strangers(self) -> None:
        """The site may have closed, or a membership ended, since a socket was let in."""
        sockets = self._hub.sockets()
        player_ids = {socket.player_id for socket in sockets}
        if sockets and (
            out := await self._worker.run(
                lambda: door.outsiders(player_ids, SiteSettings.current())
            )
        ):
            for socket in set(sockets).intersection(self._hub.sockets()):
                if socket.player_id in out:
                    await socket.dismiss(close_codes.SHUT_OUT)

    async def _count_sockets(self) -> None:
        """Here, so that opening a socket writes nothing."""
        self._hub.openings.forget_the_idle()
        viewers = self._hub.table_sockets.copy()
        for socket_id in await self._for_jobs.run(self._census.take, viewers):
            await viewers[socket_id].dismiss(close_codes.REPLACED)
        await self._for_jobs.run(self._tables.attendance.store, self._tables.now_ms())

    async def _refresh_balances(self) -> None:
        """Relief, a reward or an operator can change one between hands."""
        shown = (audience.table for audience in self._hub.audiences.values())
        if waiting := [t for t in shown if t.stage is Stage.WAITING and venue_of(t).is_for_coins]:
            await self._for_jobs.run(upkeep.refresh_balances, self._tables, waiting)

    async def _forget_unwatched(self) -> None:
        self._tables.forget_all_but(self._hub.audiences)
