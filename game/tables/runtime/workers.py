"""Threads for database work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

from game.tables.state.changing import Edit, Tables
from game.tables.state.heartbeat import Heartbeat
from game.tables.state.snapshot import Table
from game.tables.state.store import OUTAGE

P = ParamSpec("P")
T = TypeVar("T")
# A host that freezes or vanishes in mid-transaction must not keep its table locked.
_LIMIT_LOCKS = "SET idle_in_transaction_session_timeout = '10s'"


class Workers:
    """Each thread keeps its connection. Jobs must be safe to run twice."""

    def __init__(self, name: str, count: int, heartbeat: Heartbeat) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._heartbeat = heartbeat

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, self._try, lambda: job(*args, **kwargs))

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _try(self, job: Callable[[], T]) -> T:
        try:
            _connect()
            return job()
        except OUTAGE:
            connection.close()  # a kept connection may merely have outlived its server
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
        self._waiting: list[tuple[str, Edit]] = []
        self._next: asyncio.Task[list[Table | Exception]] | None = None
        self._turn = asyncio.Lock()

    async def change(self, table_id: str, edit: Edit) -> Table:
        place = len(self._waiting)
        self._waiting.append((table_id, edit))
        self._next = self._next or asyncio.create_task(self._write())
        outcome = (await asyncio.shield(self._next))[place]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _write(self) -> list[Table | Exception]:
        async with self._turn:
            group, self._waiting, self._next = self._waiting, [], None
            return await self._writer.run(self._tables.change_together, group)


def _connect() -> None:
    if connection.connection is None and connection.vendor == "postgresql":
        # Else the pool finds its dead connections one at a time, and sleeps after each.
        if pool := getattr(connection, "pool", None):
            pool.check()
        with connection.cursor() as cursor:
            cursor.execute(_LIMIT_LOCKS)
