"""A queue for work that can wait, so that a crowd is let in a few at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum


class Need(IntEnum):
    """Who goes first."""

    PLAYING = 0  # holds a seat, and is on the way to it
    QUICK = 1  # a file, or a monitor's question
    VISITING = 2
    OPTIONAL = 3  # nobody loses anything by waiting for it


class TurnQueue:
    """Hands out a few places in turn, those with the greatest need first.

    A quarter of the places are kept for the first two needs, so that slow work cannot take all.
    """

    def __init__(self, places: int) -> None:
        self._places, self._inside = places, 0
        # In the order of coming, each with the time at which it came.
        self._queues: list[dict[asyncio.Future[None], float]] = [{} for _ in Need]

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues))

    @property
    def is_empty(self) -> bool:
        return not (self._inside or self.waiting)

    def longest_wait_s(self) -> float:
        """Measure the longest wait of those whose clock may be running. Others prove no outage."""
        now = asyncio.get_running_loop().time()
        return now - next(iter(self._queues[Need.PLAYING].values()), now)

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
        for need, queue in enumerate(self._queues):
            kept = self._places // 4 if need > Need.QUICK else 0
            while queue and self._inside < self._places - kept:
                del queue[turn := next(iter(queue))]
                if not turn.cancelled():
                    self._inside += 1
                    turn.set_result(None)
