import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddz_site.settings")
_pages = get_asgi_application()  # sets Django up, which the imports below need

from game.tables.live import runtime  # noqa: E402
from game.tables.urls import websocket_urlpatterns  # noqa: E402

_router = ProtocolTypeRouter({"http": _pages, "websocket": URLRouter(websocket_urlpatterns)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    runtime.start()  # under a server other than `ddz serve`, the first request starts the sweep
    await _router(scope, receive, send)
