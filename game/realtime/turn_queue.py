"""A queue for work that can wait, so that a crowd is let in a few at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum


class Need(IntEnum):
    """Who goes first."""

    PLAYING = 0  # on the way to a table
    VISITING = 1
    OPTIONAL = 2  # nobody loses anything by waiting for it


class TurnQueue:
    """Hands out a few places in turn, those with the greatest need first."""

    def __init__(self, places: int) -> None:
        self._places, self._inside = places, 0
        # In the order of coming, each with the time at which it came.
        self._queues: list[dict[asyncio.Future[None], float]] = [{} for _ in Need]

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues))

    def longest_wait_s(self) -> float:
        """Measure the longest wait among those who have something to lose by it."""
        now = asyncio.get_running_loop().time()
        firsts = (next(iter(queue.values())) for queue in self._queues[: Need.OPTIONAL] if queue)
        return now - min(firsts, default=now)

    def resize(self, places: int) -> None:
        self._places = places
        self._let_in()

    def ask(self, need: Need) -> asyncio.Future[None]:
        """Join the queue. The future is done once there is a place; the caller must `leave`."""
        loop = asyncio.get_running_loop()
        turn = loop.create_future()
        self._queues[need][turn] = loop.time()
        self._let_in()
        return turn

    def leave(self, turn: asyncio.Future[None]) -> None:
        if turn.done() and not turn.cancelled():
            self._inside -= 1
            self._let_in()
        for queue in self._queues:
            queue.pop(turn, None)

    @asynccontextmanager
    async def place(self, need: Need) -> AsyncIterator[None]:
        turn = self.ask(need)
        try:
            await turn
            yield
        finally:
            self.leave(turn)

    def _let_in(self) -> None:
        for queue in self._queues:
            while queue and self._inside < self._places:
                del queue[turn := next(iter(queue))]
                if not turn.cancelled():
                    self._inside += 1
                    turn.set_result(None)
