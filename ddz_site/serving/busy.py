"""The answer of a process that has too much to do. It takes no thread and no query."""

import random
from functools import cache
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import translation

from game.realtime.metrics import PAGES_TURNED_AWAY

RETRY_AFTER_S = (10, 25)  # at random, so that a crowd does not come back as one


async def turn_away(scope: Any, send: Any) -> None:
    PAGES_TURNED_AWAY.inc()
    page = _page(translation.get_language_from_request(ASGIRequest(scope, BytesIO())))
    seconds = str(random.randint(*RETRY_AFTER_S))
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Cache-Control": "no-store",
        "Retry-After": seconds,
        "Refresh": seconds if scope["method"] == "GET" else f"{seconds}; url=/",
    }
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 503, "headers": encoded})
    await send({"type": "http.response.body", "body": page})


@cache
def _page(language: str) -> bytes:
    with translation.override(language):
        return render_to_string("503.html").encode()
