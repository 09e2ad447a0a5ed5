"""The middleware that every socket passes: its origin, its cookies, and its right to go first."""

from functools import partial
from typing import Any

from channels.security.websocket import OriginValidator
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from ddz_site.serving.visitors import Visitors
from game.arena import connection
from game.realtime.consumer import SiteConsumer
from game.tables.runtime import process

PROBE_PATH = "/ws/probe/"
PROGRAMS_PATH = f"/{connection.PATH}"


def guarded(routes: list[Any]) -> list[Any]:
    """Refuse a route to any consumer but a SiteConsumer, which keeps strangers out."""
    for route in routes:
        if not issubclass(getattr(route.callback, "consumer_class", object), SiteConsumer):
            raise ImproperlyConfigured(f"The socket {route.pattern} needs a SiteConsumer.")
    return routes


def with_middleware(routes: Any, visitors: Visitors) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == PROGRAMS_PATH:  # it reads no cookie, so no page can borrow a log-in
            await routes(scope, receive, send)
            return
        scope = scope | {"may_go_first": partial(_may_go_first, scope, visitors)}
        inner = _answer_probe if scope["path"] == PROBE_PATH else CookieMiddleware(routes)
        await OriginValidator(inner, _own_origins(scope))(scope, receive, send)

    return application


async def _may_go_first(scope: Any, visitors: Visitors) -> bool:
    """Say whether it is one of the few sockets of a player who holds a seat."""
    player_id = await visitors.player_id(scope)
    is_one_of_few = process.hub().openings.allow(str(player_id or 0), "first")
    return is_one_of_few and await visitors.holds_a_seat(player_id)


async def _answer_probe(scope: Any, receive: Any, send: Any) -> None:
    """Accept and close, to show a page that sockets get through; see js/table/blocked.js."""
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close"})


def _own_origins(scope: Any) -> list[str]:
    # With no public address, any host name is allowed, so ALLOWED_HOSTS would refuse no site.
    host = dict(scope["headers"]).get(b"host", b"").decode("latin1")
    return settings.CSRF_TRUSTED_ORIGINS or [f"http://{host}", f"https://{host}"]
