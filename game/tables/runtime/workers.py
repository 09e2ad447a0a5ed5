"""Threads for database work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

from game.tables.state.heartbeat import Health
from game.tables.state.store import OUTAGE

P = ParamSpec("P")
T = TypeVar("T")
# A host that freezes or vanishes in mid-transaction must not keep its table locked.
_LIMIT_LOCKS = "SET idle_in_transaction_session_timeout = '10s'"


class Workers:
    """Each thread keeps its connection. Jobs must be safe to run twice."""

    def __init__(self, name: str, count: int, health: Health) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._health = health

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
            self._health.note_failure()
            raise


def _connect() -> None:
    if connection.connection is None and connection.vendor == "postgresql":
        # Else the pool finds its dead connections one at a time, and sleeps after each.
        if pool := getattr(connection, "pool", None):
            pool.check()
        with connection.cursor() as cursor:
            cursor.execute(_LIMIT_LOCKS)
