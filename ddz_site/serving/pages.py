"""Django's ASGI handler, made to give every page's database connection back.

Django returns a connection when a request ends in the usual way. One that is cancelled, as daphne
does ten seconds after its browser has gone, would keep its connection from the pool for good.
"""

import asyncio
from contextvars import ContextVar
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpResponseBase

_view_has_ended: ContextVar[asyncio.Event] = ContextVar("view_has_ended")


def application() -> ASGIHandler:
    if connection.vendor == "postgresql":
        from ddz_site.config.postgresql.base import DatabaseWrapper

        DatabaseWrapper.limits_idle_transactions = True
    return Pages()


class Pages(ASGIHandler):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve a request, and wait for it even if cancelled: a view's thread cannot be stopped."""
        page = asyncio.ensure_future(super().__call__(scope, receive, send))
        cancellation = None
        while not page.done():
            try:
                await asyncio.wait([page])
            except asyncio.CancelledError as error:
                cancellation = error
        page.result()
        if cancellation:
            raise cancellation

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        _view_has_ended.set(asyncio.Event())
        try:
            await super().handle(scope, receive, send)
        except Exception:  # such as a download that fails half way
            await sync_to_async(close_old_connections)()
            raise

    async def listen_for_disconnect(self, receive: Any) -> None:
        """Listen only after the view, since Django cancels, which is safe only for the sending."""
        await _view_has_ended.get().wait()
        await super().listen_for_disconnect(receive)

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        _view_has_ended.get().set()
        await super().send_response(response, send)
