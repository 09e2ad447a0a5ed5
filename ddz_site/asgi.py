import os
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddz_site.settings")
django.setup()  # which the imports below need

from ddz_site import identity  # noqa: E402
from ddz_site.serving import pages, proxy, sockets, static_files, untagged_cookies  # noqa: E402
from ddz_site.serving.handshakes import Handshakes  # noqa: E402
from ddz_site.serving.page_queue import PageQueue  # noqa: E402
from ddz_site.serving.visitors import Visitors  # noqa: E402
from ddz_site.urls import websocket_urlpatterns  # noqa: E402
from game.tables.runtime import process  # noqa: E402
from game.wiring import JOBS  # noqa: E402

static_files.collect()  # before WhiteNoise lists them
_nowhere: Any = re_path("", WebsocketDenier.as_asgi())  # type: ignore[arg-type]
_visitors = Visitors()
_routes = URLRouter([*sockets.guarded(websocket_urlpatterns), _nowhere])
_router = ProtocolTypeRouter(
    {
        "http": PageQueue(pages.application(), _visitors),
        "websocket": Handshakes(sockets.with_middleware(_routes, _visitors), _visitors),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Under a server other than `ddz serve`, the first request does these two.
    if not identity.is_adopted():
        await database_sync_to_async(identity.adopt)()
    process.start(JOBS)
    await _router(proxy.as_the_visitor_sent_it(untagged_cookies.inherit(scope)), receive, send)
