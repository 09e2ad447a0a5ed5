"""The player's socket. Its address says what the page shows, and the page sends only pings."""

import re
from typing import Any

from django.conf import settings
from django.http import QueryDict
from django.urls import path

from game.realtime import close_codes, consumer, socket_limits
from game.realtime.allowance import Allowance
from game.realtime.consumer import SiteConsumer
from game.realtime.rounds import publisher_of
from game.realtime.topics import Reader
from game.realtime.turn_queue import Need

MESSAGES_AT_ONCE, MESSAGES_PER_S = 20, 2
_PLAIN = re.compile(r"[0-9A-Za-z]{1,64}")

_by_visitor: dict[str, list["PlayerConsumer"]] = {}  # the oldest first


class PlayerConsumer(SiteConsumer):
    need = Need.VISITING
    _reader: Reader | None = None

    async def enter(self) -> None:
        if not self.hub.openings.allow(self.visitor, "news"):
            await self.dismiss(close_codes.FLOODING)
            return
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_S)
        self._reader, topics = subscription(
            self.request().GET,
            None if self.is_banned else self.player_id,
            self.language,
            self.scope["cookies"].get(settings.CSRF_COOKIE_NAME),
        )
        self.hub.player_sockets.add(self)
        publisher_of(self.hub).subscribe(self._reader, self, topics)
        (others := _by_visitor.setdefault(self.visitor, [])).append(self)
        if len(others) > socket_limits.most_for(self.visitor):
            await others[0].dismiss(close_codes.REPLACED)

    def leave(self) -> None:
        if reader := self._reader:
            self._reader = None
            publisher_of(self.hub).unsubscribe(reader)
            self.hub.player_sockets.discard(self)
            _by_visitor[self.visitor].remove(self)
            if not _by_visitor[self.visitor]:
                del _by_visitor[self.visitor]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._reader and self._messages.spend():
            await self.send(consumer.pong(self.hub.now_ms()))
        elif self._reader:
            await self.dismiss(close_codes.FLOODING)


def subscription(
    asked: QueryDict, player_id: int | None, language: str, csrf_token: str | None
) -> tuple[Reader, list[str]]:
    """Return the reader that a socket's address describes, and the names of its topics."""
    is_same_player = asked.get("player") == str(player_id)  # as the page's heading names
    names = [
        name for name in asked.get("topics", "").split() if name != "balance" or is_same_player
    ]
    reader = Reader(
        player_id,
        language,
        path=asked.get("path", ""),
        subject=_plain(asked.get("subject")),
        page_number=_plain(asked.get("page")),
        csrf_token=_plain(csrf_token),
    )
    return reader, names


def _plain(text: str | None) -> str:
    return text if text and _PLAIN.fullmatch(text) else ""


websocket_urlpatterns: list[Any] = [
    path("ws/player/", PlayerConsumer.as_asgi()),  # type: ignore[arg-type]
]
