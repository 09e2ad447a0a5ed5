"""Makes a burst of requests queue, since Django gives each a thread and a database connection.

Each page has a lane of its own, so that a crowd at one holds up no other. Those on the way to a
table go first. Whoever would wait too long is told so, and whoever has given up loses the turn.
"""

import asyncio
import random
from contextlib import ExitStack
from functools import cache, partial
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import translation

from accounts.auth import sessions
from accounts.errands import Errand, give_up_place
from game.realtime.metrics import PAGES_TURNED_AWAY
from game.realtime.turn_queue import Need, TurnQueue
from game.tables.runtime import process

MOST_WAITING = 2000
PATIENCE_S = {Need.PLAYING: 60, Need.VISITING: 15, Need.OPTIONAL: 3}
PATIENCE_FOR_A_PASSWORD_S = 60
RETRY_AFTER_S = (10, 25)  # at random, so that a crowd does not come back as one
IN_A_LANE_AT_ONCE = 2
PASSWORD_LANE = "password"  # shared by all forms that hash one
PAGES_WHEN_FULL = 2  # every further thread takes turns away from the tables

_PROBES = ("/healthz", "/metrics")


class PageQueue:
    def __init__(self, pages: Any) -> None:
        self._pages = pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        hub, (page, errand) = process.hub(), _view_at(scope["path"])
        need, is_full = _need(scope, errand), hub.strain.is_full
        is_post = scope["method"] == "POST"
        is_newcomer = need is Need.OPTIONAL or (is_post and errand is Errand.NEW_SEAT)
        is_queue_full = sum(queue.waiting for queue in hub.queues()) >= MOST_WAITING
        if (is_full and is_newcomer) or (is_queue_full and need is not Need.PLAYING):
            await _turn_away(scope, send)
            return
        hub.page_queue.resize(PAGES_WHEN_FULL if is_full else settings.PAGES_AT_ONCE)
        heard = [await receive()]
        while heard[-1].get("more_body"):
            heard.append(await receive())
        lane, patience_s = page, PATIENCE_S[need]
        if is_post and errand in (Errand.PASSWORD, Errand.LOG_IN):
            lane, patience_s = PASSWORD_LANE, PATIENCE_FOR_A_PASSWORD_S
        queues = (hub.page_lanes.setdefault(lane, TurnQueue(IN_A_LANE_AT_ONCE)), hub.page_queue)

        async def receive_again() -> Any:
            return heard.pop(0) if heard else await receive()

        with ExitStack() as places:
            try:
                async with asyncio.timeout(patience_s):
                    for queue in queues:
                        places.callback(queue.leave, turn := queue.ask(need))
                        if not await _comes(turn, receive):
                            return
            except TimeoutError:
                await _turn_away(scope, send)
            else:
                loop = asyncio.get_running_loop()
                give_up_place.set(partial(loop.call_soon_threadsafe, places.close))
                await self._pages(scope, receive_again, send)


async def _comes(turn: asyncio.Future[None], receive: Any) -> bool:
    """Wait for a turn. False if the client goes first, which is all that it can still say."""
    if turn.done():
        return True
    gone = asyncio.ensure_future(receive())
    try:
        await asyncio.wait([turn, gone], return_when=asyncio.FIRST_COMPLETED)
        return not gone.done()
    finally:
        gone.cancel()


def _view_at(path: str) -> tuple[str | None, Errand | None]:
    """Find the view's name, and what it says that its requests are for."""
    try:
        match = resolve(path)
    except Resolver404:
        return None, None
    return match.url_name, getattr(match.func, "errand", None)


def _need(scope: Any, errand: Errand | None) -> Need:
    cookies = dict(scope["headers"]).get(b"cookie", b"")
    is_known = sessions.COOKIE_PREFIX.encode() in cookies
    if scope["path"].startswith((settings.STATIC_URL, *_PROBES)):
        return Need.PLAYING
    if is_known and errand is Errand.TO_A_TABLE:
        return Need.PLAYING
    return Need.VISITING if is_known or errand is Errand.LOG_IN else Need.OPTIONAL


async def _turn_away(scope: Any, send: Any) -> None:
    """Answer that the site is busy, with no thread and no query."""
    PAGES_TURNED_AWAY.inc()
    page = _busy_page(translation.get_language_from_request(ASGIRequest(scope, BytesIO())))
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
def _busy_page(language: str) -> bytes:
    with translation.override(language):
        return render_to_string("503.html").encode()
