"""One queue for a few workers, in which each owner's work takes its turn."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from threading import Condition
from typing import TypeVar

from game.thinking.worker import Failed, Unavailable, Worker

T = TypeVar("T")

logger = logging.getLogger(__name__)
WORKERS = 2
PATIENCE_S = 10  # in the queue
MOST_WAITING = 40  # each is a thread of the server's
MOST_OF_ONE_OWNER = 8


class Busy(Unavailable):
    """The work got no turn, or the server is stopping."""


class Kind(Enum):
    URGENT = auto()  # it goes first, however full the queue
    SHORT = auto()
    LONG = auto()  # it takes seconds, so only one runs at a time, and a worker is left for the rest


@dataclass(eq=False)
class _Turn:
    owner: Hashable
    kind: Kind

    def clashes_with(self, other: "_Turn") -> bool:
        return self.owner == other.owner or self.kind is other.kind is Kind.LONG


class Pool:
    """Runs functions in workers, which it starts as they are needed. The caller's thread waits."""

    def __init__(self, size: int = WORKERS) -> None:
        self._size, self._is_stopped = size, False
        self._changed = Condition()
        self._waiting: list[_Turn] = []
        self._running: list[_Turn] = []
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []

    def run(
        self,
        work: Callable[[], T],
        owner: Hashable,
        kind: Kind = Kind.SHORT,
        *,
        limit_s: float = 30,
        most_of_owner: int = MOST_OF_ONE_OWNER,
    ) -> T:
        """Return what the work returns, or raise what it raises. Raises Unavailable.

        The work is pickled, so it is a module's function, or a `partial` of one. That module
        must not need Django.
        """
        try:
            with self._turn(_Turn(owner, kind), most_of_owner), self._worker() as worker:
                return worker.run(work, limit_s)
        except Failed as failure:
            if self._is_stopped:
                raise Busy from None
            logger.warning("a worker is being replaced, since %s", failure)
            raise

    def stop(self) -> None:
        """End the workers at once. All who wait, and all who ask later, get Busy."""
        with self._changed:
            self._is_stopped = True
            for worker in self._workers:
                worker.kill()
            self._changed.notify_all()

    @contextmanager
    def _turn(self, turn: _Turn, most_of_owner: int) -> Iterator[None]:
        with self._changed:
            own = sum(each.owner == turn.owner for each in self._waiting + self._running)
            is_full = len(self._waiting) >= MOST_WAITING and turn.kind is not Kind.URGENT
            if is_full or own >= most_of_owner:
                raise Busy
            self._waiting.append(turn)
            self._changed.wait_for(lambda: self._is_stopped or self._next() is turn, PATIENCE_S)
            has_come = not self._is_stopped and self._next() is turn
            self._waiting.remove(turn)
            self._changed.notify_all()
            if not has_come:
                raise Busy
            self._running.append(turn)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(turn)
                # The owner's other work goes behind everybody else's.
                self._waiting.sort(key=lambda each: each.owner == turn.owner)
                self._changed.notify_all()

    def _next(self) -> _Turn | None:
        if len(self._running) >= self._size:
            return None
        free = (turn for turn in self._waiting if not any(map(turn.clashes_with, self._running)))
        return min(free, key=lambda turn: turn.kind is not Kind.URGENT, default=None)

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        with self._changed:
            if self._is_stopped:
                raise Busy
            while self._idle and not self._idle[-1].is_ready:
                self._dismiss(self._idle.pop())
            try:
                worker = self._idle.pop() if self._idle else Worker()
            except OSError as error:
                raise Failed(f"it could not be started: {error}") from error
            self._workers.add(worker)
        try:
            yield worker
        finally:
            if worker.is_ready:
                with self._changed:
                    self._idle.append(worker)
            else:
                self._dismiss(worker)

    def _dismiss(self, worker: Worker) -> None:
        with self._changed:
            self._workers.remove(worker)
        worker.close()


pool = Pool()  # this process's
