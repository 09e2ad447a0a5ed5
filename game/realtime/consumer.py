"""What every socket goes through: its turn, its log-in, who may come, and its limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone, translation

from accounts.auth.sessions import session_of
from accounts.club import door
from accounts.models import Player
from game.realtime import close_codes, metrics, socket_limits
from game.realtime.hub import SocketHub
from game.realtime.turn_queue import Need
from game.realtime.workers import OUTAGE

logger = logging.getLogger(__name__)


class SiteConsumer(AsyncWebsocketConsumer):
    """Accepts a socket before it queues it, so that its page knows the line to be good."""

    scope: Any
    need: Need
    player_id: int | None = None
    is_banned = False
    _turn: asyncio.Task[None] | None = None
    _is_admitted = False

    async def enter(self) -> None:
        """Begin serving, now that the socket's turn has come and who has opened it is known."""
        raise NotImplementedError

    def leave(self) -> None:
        """Stop serving. It may be called more than once, and without `enter`."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handle each message at once. No channel is needed, as the hub knows its sockets.

        Channels' own loop makes a task for each message, and then waits for the one shared thread.
        """
        self.scope, self.base_send, self.hub = scope, send, SocketHub.running
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
                    await asyncio.sleep(0)  # or a socket with a backlog would keep the loop
        finally:
            if self._turn:
                self._turn.cancel()  # nobody waits for it any more
                self._turn = None  # or the two would keep each other until a full collection
            self._go()

    async def connect(self) -> None:
        await self.accept()
        self.queue_for(self._identify_and_enter)

    def queue_for(self, work: Callable[[], Awaitable[None]]) -> None:
        """Wait for a turn on a task of its own, so that the socket's closing is seen meanwhile."""
        self._turn = asyncio.create_task(self._take_turn(work))

    async def websocket_receive(self, message: Any) -> None:
        if self._turn:  # a tap that was made while the line was down comes this early
            await self._turn
            self._turn = None
        if self._is_admitted:
            await super().websocket_receive(message)

    async def is_still_allowed(self) -> bool:
        """Check the log-in that opened this socket against its session as it is stored now."""
        player = await self.hub.for_newcomers.run(self._read_log_in, self.request())
        return _standing_of(player) == (self.player_id, self.is_banned)

    async def dismiss(self, code: int) -> None:
        self._go()
        metrics.TURNED_AWAY.labels(code).inc()
        await self.close(code)

    def _go(self) -> None:
        self.hub.attendance.depart(self)
        self.leave()

    async def _identify_and_enter(self) -> None:
        request = self.request()
        self.language = translation.get_language_from_request(request)
        player, self._is_admitted = await self.hub.for_newcomers.run(self._read_visitor, request)
        if not self._is_admitted:
            await self.dismiss(close_codes.SHUT_OUT)
            return
        self.player_id, self.is_banned = _standing_of(player)
        self.visitor = socket_limits.visitor_name(self.player_id, self.scope.get("client"))
        if not self.is_banned:
            self.hub.attendance.arrive(self, self.player_id)
        await self.enter()

    async def _take_turn(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            is_first = self.need is Need.PLAYING and await self.scope["may_go_first"]()
            async with self.hub.socket_queue.place(Need.PLAYING if is_first else Need.VISITING):
                await work()
        except OUTAGE:
            await self.dismiss(close_codes.TRY_LATER)
        except Exception:
            logger.exception("the socket %s could not be opened", self.scope["path"])
            await self.dismiss(close_codes.TRY_LATER)

    def request(self) -> ASGIRequest:
        return ASGIRequest({**self.scope, "method": "GET"}, BytesIO())

    def _read_visitor(self, request: ASGIRequest) -> tuple[Player | None, bool]:
        """Return the player, if any, and whether the site admits this visitor."""
        player = self._read_log_in(request)
        return player, door.visit_by(player).is_admitted

    def _read_log_in(self, request: ASGIRequest) -> Player | None:
        request.session = session_of(request)
        user = auth.get_user(request)
        return user if isinstance(user, Player) else None


def _standing_of(player: Player | None) -> tuple[int | None, bool]:
    """Return the player's id, and whether the player is banned."""
    return (player.pk, player.is_banned(timezone.now())) if player else (None, False)


def pong(now_ms: int) -> str:
    return f'<i id="pong" data-now="{now_ms}"></i>'
