"""One socket to one table: commands in, fragments out."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from game.engine import IllegalAction
from game.tables.play import absence, commands
from game.tables.runtime import access, close_codes, metrics, process
from game.tables.runtime.allowance import Allowance
from game.tables.screen.viewer import Screen
from game.tables.state.snapshot import Table
from game.tables.state.store import OUTAGE, NoSuchTable

logger = logging.getLogger(__name__)

MESSAGES_AT_ONCE, MESSAGES_PER_S = 100, 20
COSTLY_QUERY = 4  # a hint or the history counts as this many messages
MESSAGES_PER_ACTION = 8  # earned as the hand goes on, so that no pace of real play is too fast


class TableConsumer(AsyncWebsocketConsumer):
    player_id: int | None = None
    session_key = ""
    screen: Screen | None = None
    _socket_id = ""
    _shown: Table

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Unlike the stock loop, this has no channel of its own and never hops to a thread."""
        self.scope, self.base_send = scope, send
        self.hub = process.hub()
        self.table_id = scope["url_route"]["kwargs"]["table_id"]
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_S)
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self._leave()

    async def connect(self) -> None:
        headers = {name.decode("latin1"): v.decode("latin1") for name, v in self.scope["headers"]}
        if not access.is_same_origin(headers):
            await self.close()
            return
        await self.accept()
        cookies = parse_cookie(headers.get("cookie", ""))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        try:
            async with self.hub.door.turn:
                await self._enter(_language(headers, cookies))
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

    async def dismiss(self, code: int = close_codes.FORBIDDEN) -> None:
        self._leave()
        metrics.TURNED_AWAY.labels(code).inc()
        await self.close(code)

    @property
    def _latest(self) -> Table:
        audience = self.hub.audiences.get(self.table_id)
        return audience.table if audience else self._shown

    async def _enter(self, language: str) -> None:
        hub = self.hub
        if self.session_key and (
            player := await hub.for_people.run(access.player_of, self.session_key)
        ):
            if player.is_banned(timezone.now()):
                await self.dismiss()
                return
            self.player_id = player.pk
        visitor = access.visitor_name(self.player_id, self.scope.get("client"))
        if not hub.door.may_open(visitor):
            await self.dismiss(close_codes.FLOODING)
            return
        self._shown = table = await hub.for_people.run(self._open_table)
        self.screen = Screen(self.player_id, table, language)
        self._socket_id = hub.door.enter(self, visitor, is_seated=self.screen.seat is not None)
        hub.join(self, table)

    def _open_table(self) -> Table:
        """Runs in a worker thread."""
        tables = self.hub.tables
        table = tables.read(self.table_id)
        seat = table.seat_of(self.player_id)
        if self.player_id and seat is not None and table.occupant(seat).has_left:
            return tables.change(table.id, partial(absence.come_back, player_id=self.player_id))
        return table

    def _leave(self) -> None:
        self.screen = None
        self.hub.door.leave(self._socket_id)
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


def _language(headers: dict[str, str], cookies: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
