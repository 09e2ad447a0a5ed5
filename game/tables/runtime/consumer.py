"""One socket to one table: commands in, fragments out."""

import asyncio
import logging
import time
from functools import partial
from io import BytesIO
from typing import Any

from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.engine import IllegalAction
from game.tables.models import OpenSocket
from game.tables.play import commands
from game.tables.runtime import close_codes, metrics, process, socket_limits
from game.tables.runtime.allowance import Allowance
from game.tables.screen.viewer import Screen
from game.tables.state.snapshot import Table
from game.tables.state.store import OUTAGE, NoSuchTable

logger = logging.getLogger(__name__)

MESSAGES_AT_ONCE, MESSAGES_PER_S = 100, 20
COSTLY_QUERY = 4  # a hint or the history counts as this many messages
MESSAGES_PER_ACTION = 8  # earned as the hand goes on, so that no pace of real play is too fast


class TableConsumer(AsyncWebsocketConsumer):
    # No layer has this name. The hub reaches its viewers directly, and needs one channel in all.
    channel_layer_alias = "none"
    scope: Any
    screen: Screen | None = None
    socket: OpenSocket
    _shown: Table

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own waits for the one shared thread before every message."""
        try:
            await getattr(self, get_handler_name(message))(message)
        except BaseException:  # StopConsumer, a fault, or the server's cancelling
            self._leave()
            raise

    async def connect(self) -> None:
        self.hub, self.table_id = process.hub(), self.scope["url_route"]["kwargs"]["table_id"]
        self.player_id: int | None = self.scope["user"].pk
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_S)
        await self.accept()
        visitor = socket_limits.visitor_name(self.player_id, self.scope.get("client"))
        try:
            if _is_banned(self.scope["user"]):
                await self.dismiss(close_codes.FORBIDDEN)
            elif not self.hub.openings.allow(visitor):
                await self.dismiss(close_codes.FLOODING)
            else:
                self._join(await self.hub.open(self.table_id, self.player_id), visitor)
        except NoSuchTable:
            await self.dismiss(close_codes.NO_TABLE)
        except OUTAGE:
            await self.dismiss(close_codes.TRY_LATER)
        except Exception:
            logger.exception("table %s could not be opened", self.table_id)
            await self.dismiss(close_codes.TRY_LATER)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (screen := self.screen):
            return
        try:
            message = commands.parse(text_data)
        except commands.Malformed:
            message = None
        is_costly = isinstance(message, commands.Hint | commands.History)
        if not self._messages.spend(COSTLY_QUERY if is_costly else 1):
            await self.dismiss(close_codes.FLOODING)
        elif reply := await self._reply_to(screen, message):
            await self.send(reply)

    async def show(self, table: Table) -> None:
        if not self.screen:
            return
        if _progress(table) != _progress(self._shown):
            self._messages.give(MESSAGES_PER_ACTION)
        self._shown = table
        if changes := self.screen.update(table, self.hub.tables.now_ms()):
            await self.send(changes)

    async def is_still_allowed(self) -> bool:
        """Whether the log-in that opened this socket holds, by its session as it is stored now."""
        session = self.scope["session"]
        user = await get_user(self.scope | {"session": session.__class__(session.session_key)})
        return user.pk == self.player_id and not _is_banned(user)

    async def dismiss(self, code: int) -> None:
        self._leave()
        metrics.TURNED_AWAY.labels(code).inc()
        await self.close(code)

    @property
    def _latest(self) -> Table:
        audience = self.hub.audiences.get(self.table_id)
        return audience.table if audience else self._shown

    def _join(self, table: Table, visitor: str) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        self.screen = Screen(self.player_id, table, translation.get_language_from_request(request))
        self._shown = table
        self.socket = OpenSocket(
            id=slugs.new_slug(),
            process_id=self.hub.tables.heartbeat.process_id,
            visitor=visitor,
            is_seated=self.screen.seat is not None,
            opened_ms=self.hub.tables.now_ms(),
        )
        self.hub.join(self, table)

    def _leave(self) -> None:
        if self.screen:
            self.screen = None
            self.hub.leave(self, self.table_id)

    async def _reply_to(
        self, screen: Screen, message: commands.Command | commands.Query | None
    ) -> str | None:
        if message is None:
            return screen.notice(_("The server did not understand that."))
        try:
            if isinstance(message, commands.Query):
                return await self._answer(screen, message)
            return await self._carry_out(screen, message)
        except IllegalAction as illegal:
            return screen.refusal(illegal, self._latest)
        except Refusal as refusal:
            return screen.notice(refusal.args[0])
        except NoSuchTable:
            await self.dismiss(close_codes.NO_TABLE)
            return None
        except OUTAGE:
            pass  # the sweep reports it, once
        except Exception:
            hand = self._latest.hand
            place = (self.table_id, hand.slug if hand else "-", type(message).__name__)
            logger.exception("table %s hand %s: the command %s failed", *place)
        return screen.notice(_("The server could not save that. Please try again."))

    async def _answer(self, screen: Screen, query: commands.Query) -> str:
        table, now_ms = self._latest, self.hub.tables.now_ms()
        if isinstance(query, commands.Hint):  # with wild cards, this takes milliseconds
            return await asyncio.to_thread(screen.answer, query, table, now_ms)
        return screen.answer(query, table, now_ms)

    async def _carry_out(self, screen: Screen, command: commands.Command) -> str | None:
        if screen.seat is None:
            return screen.notice(_("You are only watching this table."))
        started = time.perf_counter()
        edit = partial(commands.carry_out, command=command, player_id=self.player_id)
        await self.hub.change(self.table_id, edit)
        metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        return None


def _progress(table: Table) -> int | None:
    return table.hand.action_count if table.hand else None


def _is_banned(user: object) -> bool:
    return isinstance(user, Player) and user.is_banned(timezone.now())
