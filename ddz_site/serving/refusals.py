"""Answers a request that gets no turn, with no thread and no query."""

import asyncio
import random
from functools import cache
from http import HTTPStatus
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from ddz_site.serving.visitors import bare_request
from game.realtime.allowance import Allowance
from game.realtime.metrics import PAGES_TURNED_AWAY
from game.tables.runtime import process

# At random, so that a crowd does not come back as one.
RETRY_AFTER_S = {HTTPStatus.TOO_MANY_REQUESTS: (3, 6), HTTPStatus.SERVICE_UNAVAILABLE: (10, 25)}
PAUSE_S = (0.5, 1)
WITHOUT_A_PAUSE = (200, 5)  # so many refusals at once, and so many more each second


class NoTurn(Exception):
    """The visitor has asked for too much (429), or the site is busy (503)."""

    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class Refusals:
    def __init__(self) -> None:
        self._quick = Allowance(*WITHOUT_A_PAUSE)

    async def send(self, status: HTTPStatus, scope: Any, send: Any) -> None:
        PAGES_TURNED_AWAY.inc()
        if not self._quick.spend():
            await pause()
        page = _page(status, translation.get_language_from_request(bare_request(scope)))
        seconds = str(random.randint(*RETRY_AFTER_S[status]))
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Cache-Control": "no-store",
            "Retry-After": seconds,
            "Refresh": seconds if scope["method"] == "GET" else f"{seconds}; url=/",
        }
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status.value, "headers": encoded})
        await send({"type": "http.response.body", "body": page})


async def pause() -> None:
    """Hold an answer back, or a client that asks again at once would keep the event loop busy."""
    if not process.hub().strain.is_short_of_connections:
        await asyncio.sleep(random.uniform(*PAUSE_S))


@cache
def _page(status: HTTPStatus, language: str) -> bytes:
    with translation.override(language):
        return render_to_string(f"{status.value}.html").encode()
