"""Answers a request that gets no turn, with no thread and no query."""

import random
from functools import cache
from http import HTTPStatus
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from ddz_site.serving.visitors import bare_request
from game.realtime.metrics import PAGES_TURNED_AWAY

# At random, so that a crowd does not come back as one.
RETRY_AFTER_S = {HTTPStatus.TOO_MANY_REQUESTS: (3, 6), HTTPStatus.SERVICE_UNAVAILABLE: (10, 25)}


class NoTurn(Exception):
    """The visitor has asked for too much (429), or the site is busy (503)."""

    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


async def refuse(status: HTTPStatus, scope: Any, send: Any) -> None:
    PAGES_TURNED_AWAY.inc()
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


@cache
def _page(status: HTTPStatus, language: str) -> bytes:
    with translation.override(language):
        return render_to_string(f"{status.value}.html").encode()
