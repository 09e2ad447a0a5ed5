"""Threads for database work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from game.realtime.heartbeat import Heartbeat

P = ParamSpec("P")
T = TypeVar("T")
OUTAGE = (OperationalError, InterfaceError)


class Workers:
    """A pool of threads that keep their connections. Jobs must be safe to run twice."""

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


def _connect() -> None:
    # Without this, the pool would find its dead connections one by one, and sleep after each.
    if connection.connection is None and (pool := getattr(connection, "pool", None)):
        pool.check()
        connection.ensure_connection()
