"""Django's ASGI handler, made to meter every page, and to give its database connection back.

Django returns a connection when a request ends in the usual way. One that is cancelled, as daphne
does ten seconds after its browser has gone, would keep its connection from the pool for good.
"""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib.auth.signals import user_logged_in
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.dispatch import receiver
from django.http import HttpResponseBase

_view_has_ended: ContextVar[asyncio.Event] = ContextVar("view_has_ended")


class Meter:
    """What a request has cost. The queue puts one in the scope, and charges the visitor by it."""

    def __init__(self) -> None:
        self.has_logged_in = False
        self._cpu_s = self._taken_s = 0.0

    def read(self) -> None:
        """Call it on the request's thread, which Django starts for that request alone."""
        self._cpu_s = time.thread_time()

    def take(self) -> float:
        """Return the processor's time that has been used since the last call."""
        used_s, self._taken_s = self._cpu_s - self._taken_s, self._cpu_s
        return used_s


_meter: ContextVar[Meter] = ContextVar("meter")


@receiver(user_logged_in)
def _note_log_in(**_: Any) -> None:
    _meter.get(Meter()).has_logged_in = True


def is_download(headers: Iterable[tuple[bytes, Any]]) -> bool:
    return any(name.lower() == b"content-disposition" for name, _ in headers)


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
        _meter.set(scope.get("meter") or Meter())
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
        async def send_a_part(message: Mapping[str, Any]) -> None:
            await sync_to_async(_end_a_part)()
            await send(message)

        if response.has_header("Content-Disposition"):
            _view_has_ended.get().set()
            await super().send_response(response, send_a_part)
        else:
            await sync_to_async(_meter.get().read)()
            _view_has_ended.get().set()
            await super().send_response(response, send)


def _end_a_part() -> None:
    """Meter a part of a download, and free the pool's connection: its reader may take minutes."""
    if connection.vendor == "postgresql":
        connection.close()
    _meter.get().read()
