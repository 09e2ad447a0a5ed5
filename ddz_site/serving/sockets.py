"""The middleware that every socket passes: its origin, then its session and its player."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.security.websocket import OriginValidator
from django.conf import settings

from game.tables.runtime import close_codes
from game.tables.runtime.process import tables
from game.tables.state.store import OUTAGE


def with_middleware(routes: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        # The session middleware's own `send` looks at every frame, for a cookie that only a
        # page could carry.
        authenticated = AuthMiddlewareStack(lambda scope, receive, _: routes(scope, receive, send))
        try:
            await OriginValidator(authenticated, _own_origins(scope))(scope, receive, send)
        except OUTAGE:  # the session could not be read
            tables.heartbeat.note_failure()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": close_codes.TRY_LATER})

    return application


def _own_origins(scope: Any) -> list[str]:
    """With no public address, any host name is allowed, so ALLOWED_HOSTS would refuse no site."""
    host = dict(scope["headers"]).get(b"host", b"").decode("latin1")
    return settings.CSRF_TRUSTED_ORIGINS or [f"http://{host}", f"https://{host}"]
