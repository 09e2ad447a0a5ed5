"""What one process knows of its sockets, of whatever kind."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Protocol

from django.conf import settings

from game.realtime.attendance import Attendance
from game.realtime.heartbeat import Heartbeat
from game.realtime.models import OpenSocket
from game.realtime.socket_limits import Openings
from game.realtime.strain import Strain
from game.realtime.turn_queue import TurnQueue
from game.realtime.workers import OUTAGE, Workers

logger = logging.getLogger(__name__)
SOCKETS_AT_ONCE = 8  # being let in, so that a move never waits behind a storm of reconnections


class Socket(Protocol):
    player_id: int | None

    async def is_still_allowed(self) -> bool: ...
    async def dismiss(self, code: int) -> None: ...


class CountedSocket(Socket, Protocol):
    """A socket that counts against its visitor's limit on all processes together."""

    socket: OpenSocket


class SocketHub:
    """Lists this process's sockets, and holds the queues that sockets and pages wait in."""

    running: "SocketHub"  # the one of this process, once it has started

    def __init__(
        self, now_ms: Callable[[], int], heartbeat: Heartbeat, attendance: Attendance
    ) -> None:
        self.now_ms, self.heartbeat, self.attendance = now_ms, heartbeat, attendance
        self.counted_sockets: dict[str, CountedSocket] = {}  # by id
        self.player_sockets: set[Socket] = set()
        self.is_stopping = False
        self.strain = Strain(heartbeat)
        self.socket_queue = TurnQueue(SOCKETS_AT_ONCE)
        self.page_queue = TurnQueue(settings.PAGES_AT_ONCE)
        self.page_lanes: dict[Hashable, TurnQueue] = {}  # before that, one for each kind of page
        self.page_alone = TurnQueue(1)  # between the two, so that quick pages run one by one
        self.openings = Openings()
        self.for_newcomers = Workers("newcomers", 1, heartbeat)
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def sockets(self) -> list[Socket]:
        return [*self.counted_sockets.values(), *self.player_sockets]

    def queues(self) -> list[TurnQueue]:
        return [self.socket_queue, self.page_queue, self.page_alone, *self.page_lanes.values()]

    def longest_change_s(self) -> float:
        """Return how late the slowest write on a player's behalf is."""
        return 0

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)  # the loop itself holds tasks only weakly
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # The sweep reports an outage, once, and picks up whatever it cut short.
        if error and not isinstance(error, OUTAGE) and not self.is_stopping:
            logger.error("a background task failed", exc_info=error)
