import asyncio
from typing import Any

from ddz_site.config.databases import PAGES_AT_ONCE

MOST_WAITING = 2000


class Turnstile:
    """Django gives every request a thread and a database connection; this makes a burst queue."""

    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._places = asyncio.Semaphore(PAGES_AT_ONCE)
        self._inside = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._inside >= PAGES_AT_ONCE + MOST_WAITING:
            headers = [(b"Retry-After", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body"})
            return
        self._inside += 1
        try:
            async with self._places:
                await self._pages(scope, receive, send)
        finally:
            self._inside -= 1
