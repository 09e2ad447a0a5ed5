"""Threads for database work, so that the event loop never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from game.tables.health import Health

P = ParamSpec("P")
T = TypeVar("T")
OUTAGE = (OperationalError, InterfaceError)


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
            return job()
        except OUTAGE:
            connection.close()  # a kept connection may merely have outlived its server
        try:
            return job()
        except OUTAGE:
            connection.close()
            self._health.note_failure()
            raise
