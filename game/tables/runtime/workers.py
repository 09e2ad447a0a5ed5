"""Threads for database work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection

from game.tables.state.changing import Edit, Tables
from game.tables.state.heartbeat import Heartbeat
from game.tables.state.snapshot import Table
from game.tables.state.store import OUTAGE

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Each thread keeps its connection. Jobs must be safe to run twice."""

    def __init__(self, name: str, count: int, heartbeat: Heartbeat) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._heartbeat = heartbeat

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._pool, self._try, lambda: job(*args, **kwargs))

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _try(self, job: Callable[[], T]) -> T:
        try:
            _connect()
            return job()
        except OUTAGE:
            connection.close()  # the database may only have restarted, so try a new connection
        try:
            _connect()
            return job()
        except OUTAGE:
            connection.close()
            self._heartbeat.note_failure()
            raise


class GroupCommit:
    """Changes that wait for SQLite's one writer share its next commit, and so one sync to disk.

    None waits for company: a group is whatever came while the last was being written.
    """

    def __init__(self, tables: Tables, writer: Workers) -> None:
        self._tables, self._writer = tables, writer
        self._waiting: dict[asyncio.Future[Table], tuple[str, Edit]] = {}
        self._is_writing = False

    def change(self, table_id: str, edit: Edit) -> asyncio.Future[Table]:
        changed = asyncio.get_running_loop().create_future()
        self._waiting[changed] = (table_id, edit)
        if not self._is_writing:
            self._write()
        return changed

    def _write(self) -> None:
        group, self._waiting, self._is_writing = self._waiting, {}, True
        written = self._writer.run(self._tables.change_together, list(group.values()))
        written.add_done_callback(partial(self._hand_out, list(group)))

    def _hand_out(
        self, group: list[asyncio.Future[Table]], written: asyncio.Future[list[Table | Exception]]
    ) -> None:
        self._is_writing = False
        for place, changed in enumerate(group):
            if not changed.cancelled():
                outcome = written.exception() or written.result()[place]
                if isinstance(outcome, BaseException):
                    changed.set_exception(outcome)
                else:
                    changed.set_result(outcome)
        if self._waiting:
            self._write()


def _connect() -> None:
    # Without this, the pool would find its dead connections one by one, and sleep after each.
    if connection.connection is None and (pool := getattr(connection, "pool", None)):
        pool.check()
        connection.ensure_connection()
