import asyncio
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.realtime.workers import Workers
from game.tables.state.changing import Edit, Tables
from game.tables.state.snapshot import Table

PATIENCE_S = 0.5


class Change(NamedTuple):
    table_id: str
    edit: Edit
    came_at: float


class GroupCommit:
    """Lets the changes that wait for SQLite's one writer share a commit, and so one sync to disk.

    None waits for company: a group is whatever came while the last was being written. Those that
    can wait let moves go first, for a while, and take the gaps between them one by one.
    """

    def __init__(
        self, tables: Tables, writer: Workers, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._tables, self._writer, self._clock = tables, writer, clock
        self._urgent: dict[asyncio.Future[Table], Change] = {}
        self._patient: dict[asyncio.Future[Table], Change] = {}
        self._is_writing = False
        self._own = threading.local()  # only the writer's has `news`

    def change(self, table_id: str, edit: Edit, *, can_wait: bool = False) -> asyncio.Future[Table]:
        changed = asyncio.get_running_loop().create_future()
        queue = self._patient if can_wait else self._urgent
        queue[changed] = Change(table_id, edit, self._clock())
        if not self._is_writing:
            self._write()
        return changed

    def take_along(self, news: Callable[[], None]) -> bool:
        """Have the loop run this with the group's outcome, if this thread is writing a group.

        The loop then wakes once for a move, and not while the writer still needs the interpreter.
        """
        if (held := getattr(self._own, "news", None)) is not None:
            held.append(news)
        return held is not None

    def _write(self) -> None:
        group, self._is_writing = self._next_group(), True
        edits = [(change.table_id, change.edit) for change in group.values()]
        news: list[Callable[[], None]] = []
        written = self._writer.run(self._commit, edits, news)
        written.add_done_callback(partial(self._hand_out, list(group), news))

    def _commit(
        self, edits: list[tuple[str, Edit]], news: list[Callable[[], None]]
    ) -> list[Table | Exception]:
        self._own.news = news
        try:
            return self._tables.change_together(edits)
        finally:
            del self._own.news

    def _next_group(self) -> dict[asyncio.Future[Table], Change]:
        group, self._urgent = self._urgent, {}
        for changed, change in list(self._patient.items()):
            if group and self._clock() - change.came_at < PATIENCE_S:
                break
            group[changed] = self._patient.pop(changed)
        return group

    def _hand_out(
        self,
        group: list[asyncio.Future[Table]],
        news: list[Callable[[], None]],
        written: asyncio.Future[list[Table | Exception]],
    ) -> None:
        self._is_writing = False
        for place, changed in enumerate(group):
            if not changed.cancelled():
                outcome = written.exception() or written.result()[place]
                if isinstance(outcome, BaseException):
                    changed.set_exception(outcome)
                else:
                    changed.set_result(outcome)
        if self._urgent or self._patient:
            self._write()
        for each in news:
            each()
