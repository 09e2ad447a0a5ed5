"""Keeps each static file's answer in memory, so that it goes through Django only once."""

from collections.abc import Hashable
from typing import Any

from django.conf import settings

MOST_KEPT = 2000


class KeptFiles:
    """Answers for static files: a visit needs dozens, and each would cost as much as a move."""

    def __init__(self, pages: Any) -> None:
        self._pages = pages
        self._kept: dict[Hashable, list[dict[str, Any]]] = {}

    def has_answer(self, scope: Any) -> bool:
        return _key(scope) in self._kept

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (key := _key(scope)) is None:
            await self._pages(scope, receive, send)
            return
        if kept := self._kept.get(key):
            for message in kept:
                await send(message)
            return
        sent: list[dict[str, Any]] = []

        async def send_and_note(message: dict[str, Any]) -> None:
            sent.append(message)
            await send(message)

        await self._pages(scope, receive, send_and_note)
        if _may_be_kept(sent) and len(self._kept) < MOST_KEPT:
            self._kept[key] = sent


def _key(scope: Any) -> Hashable:
    """Gather all that a file's answer depends on. If-None-Match is ignored: the file is resent."""
    headers = dict(scope["headers"])
    if not scope["path"].startswith(settings.STATIC_URL) or b"range" in headers or settings.DEBUG:
        return None
    is_gzipped = b"gzip" in headers.get(b"accept-encoding", b"")
    return (scope["method"], scope["scheme"], scope["path"], is_gzipped)


def _may_be_kept(sent: list[dict[str, Any]]) -> bool:
    """Say whether it is all of a file that is named by its content."""
    if len(sent) < 2 or sent[0]["status"] != 200 or sent[-1].get("more_body"):
        return False
    headers = {name.lower(): value for name, value in sent[0]["headers"]}
    is_for_anybody = headers.get(b"content-encoding", b"gzip") == b"gzip"
    return is_for_anybody and b"immutable" in headers.get(b"cache-control", b"")
