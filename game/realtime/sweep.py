"""Once a second, each process looks after its sockets. It also runs the periodic jobs."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.models import Player
from game.realtime import close_codes, socket_limits
from game.realtime.clock import TOLERANCE_MS, as_datetime
from game.realtime.heartbeat import BEAT_EVERY_MS, MISSED_BEATS_TO_DIE
from game.realtime.hub import SocketHub
from game.realtime.strain import WEIGH_EVERY_MS
from game.realtime.workers import OUTAGE, Workers

T = TypeVar("T")

logger = logging.getLogger(__name__)
LOGINS_OVERLAP_MS = 30_000  # a change is stamped before it commits, and on another clock


class Job(NamedTuple, Generic[T]):
    """Work that every process repeats, so it must be safe for several to run at once."""

    run: Callable[[T], object]
    every_ms: int | None  # None: at the start, and whenever the clock has been set back
    is_slow: bool = False  # it waits for the pool, in a thread of its own


class SocketSweep(Generic[T]):
    """Repeats the checks of a hub's sockets, and the jobs, each of which is given `subject`."""

    def __init__(self, hub: SocketHub, subject: T) -> None:
        self._hub, self._subject = hub, subject
        self._worker = Workers("sweep", 1, hub.heartbeat)
        self._for_jobs = Workers("jobs", 1, hub.heartbeat)
        self._for_slow_jobs = Workers("slow jobs", 2, hub.heartbeat)
        self._census = socket_limits.Census(hub.heartbeat.process_id)
        self._logins_checked_ms = hub.now_ms()
        self._login_changes: dict[int, datetime | None] = {}
        self._is_database_down = False
        self._last_beat_ms = self._missed_beats = 0
        self._clock_offset_ms = math.inf  # it may have been set back while the site was down

    def start(self, jobs: Collection[Job[T]]) -> None:
        steps = (
            self._check_logins,
            self._shut_out_strangers,
            self._let_go_if_cut_off,
            self._count_sockets,
            partial(self._follow_the_clock, [job for job in jobs if job.every_ms is None]),
        )
        for step in steps:
            self._hub.spawn(self._repeat(step, BEAT_EVERY_MS))
        self._hub.spawn(self._repeat(self._weigh_strain, 0))
        for job in jobs:
            if job.every_ms:
                workers = self._for_slow_jobs if job.is_slow else self._for_jobs
                run = partial(workers.run, job.run, self._subject)
                self._hub.spawn(self._repeat(run, job.every_ms))

    def stop(self) -> None:
        self._worker.stop()
        self._for_jobs.stop()

    def finish_slow_jobs(self) -> None:
        self._for_slow_jobs.stop()

    async def _repeat(self, job: Callable[[], Awaitable[object]], every_ms: int) -> None:
        """Keep to a beat, so that jobs run together: one after another, they cost far less."""
        loop = asyncio.get_running_loop()
        began_s, every_s = loop.time(), every_ms / 1000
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
            await asyncio.sleep(every_s and every_s - (loop.time() - began_s) % every_s)

    async def _let_go_if_cut_off(self) -> None:
        """Send the sockets elsewhere once the others must take this process for dead."""
        beat_ms = self._hub.heartbeat.last_beat_ms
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
            self._hub.now_ms(),
            move_delay_s=max(loop.time() - expected, hub.longest_change_s()),
            queue_delay_s=max(queue.longest_wait_s() for queue in hub.queues()),
        )

    async def _follow_the_clock(self, jobs: list[Job[T]]) -> None:
        """Run these jobs if the clock has been set back, which would put deadlines off."""
        offset_ms = self._hub.now_ms() - asyncio.get_running_loop().time() * 1000
        if offset_ms < self._clock_offset_ms - TOLERANCE_MS:
            for job in jobs:
                await self._for_jobs.run(job.run, self._subject)
        self._clock_offset_ms = offset_ms

    async def _check_logins(self) -> None:
        """Close the sockets that a log-out, a new password or a ban concerns."""
        now_ms = self._hub.now_ms()
        since = as_datetime(min(self._logins_checked_ms, now_ms) - LOGINS_OVERLAP_MS)
        changed = Player.objects.filter(access_changed_at__gt=since)
        stamps = changed.values_list("pk", "access_changed_at")
        changes = await self._worker.run(lambda: dict(stamps.all()))
        if fresh := {pk for pk, at in changes.items() if self._login_changes.get(pk) != at}:
            for socket in self._hub.sockets():
                if socket.player_id in fresh and not await socket.is_still_allowed():
                    await socket.dismiss(close_codes.FORBIDDEN)
            await self._after_changes_of_access(fresh)
        self._login_changes, self._logins_checked_ms = changes, now_ms

    async def _shut_out_strangers(self) -> None:
        """Close sockets that the site has stopped admitting since they were let in."""
        sockets = self._hub.sockets()
        player_ids = {socket.player_id for socket in sockets}
        if not sockets:
            return
        out = await self._worker.run(lambda: door.outsiders(player_ids, SiteSettings.current()))
        for socket in set(sockets).intersection(self._hub.sockets()):
            if socket.player_id in out:
                await socket.dismiss(close_codes.SHUT_OUT)

    async def _count_sockets(self) -> None:
        """Store who is connected and close any surplus, so that opening writes nothing."""
        viewers = self._hub.counted_sockets.copy()
        rows = {socket_id: viewer.socket for socket_id, viewer in viewers.items()}
        for socket_id in await self._for_jobs.run(self._census.take, rows):
            await viewers[socket_id].dismiss(close_codes.REPLACED)
        await self._for_jobs.run(self._hub.attendance.store, self._hub.now_ms())

    async def _after_changes_of_access(self, player_ids: Collection[int]) -> None:
        """Act on a log-out, a new password or a ban of these players, whose sockets are closed."""
