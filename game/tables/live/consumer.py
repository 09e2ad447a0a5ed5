"""One socket to one table: commands in, fragments out."""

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
from game.tables import absence, commands
from game.tables.live import access, runtime
from game.tables.live.workers import OUTAGE
from game.tables.screen import Screen
from game.tables.snapshot import Table
from game.tables.store import NoSuchTable

# On either, the page loads again, and the page says what is wrong.
CLOSE_FORBIDDEN, CLOSE_NO_TABLE = 4403, 4404
CLOSE_TRY_LATER = 4503


class TableConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # the hub has one channel for the whole process

    player_id: int | None = None
    session_key = ""
    screen: Screen | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.hub = runtime.start()
        self.table_id = scope["url_route"]["kwargs"]["table_id"]
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.hub.leave(self, self.table_id)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method first hops to the one thread that all sockets share.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name.decode("latin1"): v.decode("latin1") for name, v in self.scope["headers"]}
        if not access.is_same_origin(headers):
            await self.close()
            return
        await self.accept()
        cookies = parse_cookie(headers.get("cookie", ""))
        self.session_key = cookies.get(settings.SESSION_COOKIE_NAME, "")
        try:
            table = await self.hub.for_people.run(self._enter)
        except NoSuchTable:
            await self.close(CLOSE_NO_TABLE)
        except PermissionError:
            await self.close(CLOSE_FORBIDDEN)
        except OUTAGE:
            await self.close(CLOSE_TRY_LATER)
        else:
            self.screen = Screen(self.player_id, table, _language(headers, cookies))
            self.hub.join(self, table)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.screen:
            return
        try:
            message = commands.parse(text_data)
        except commands.Malformed:
            await self.send(self.screen.notice(_("The server did not understand that.")))
            return
        if isinstance(message, commands.Query):
            await self.send(await self._answer(self.screen, message))
        elif refusal := await self._carry_out(self.screen, message):
            await self.send(refusal)

    async def show(self, table: Table) -> None:
        if self.screen and (changes := self.screen.update(table, self.hub.tables.now_ms())):
            await self.send(changes)

    async def dismiss(self) -> None:
        self.screen = None
        self.hub.leave(self, self.table_id)
        await self.close(CLOSE_FORBIDDEN)

    def _enter(self) -> Table:
        """Runs in a worker thread."""
        tables, player = self.hub.tables, access.player_of(self.session_key)
        if player and player.is_banned(timezone.now()):
            raise PermissionError
        self.player_id = player.pk if player else None
        table = tables.read(self.table_id)
        seat = table.seat_of(self.player_id)
        if player and seat is not None and table.occupant(seat).has_left:
            return tables.change(table.id, partial(absence.come_back, player_id=player.pk))
        return table

    async def _answer(self, screen: Screen, query: commands.Query) -> str:
        table, now_ms = self.hub.audiences[self.table_id].table, self.hub.tables.now_ms()
        if isinstance(query, commands.Hint):  # with wild cards, this takes milliseconds
            return await self.hub.for_people.run(screen.answer, query, table, now_ms)
        return screen.answer(query, table, now_ms)

    async def _carry_out(self, screen: Screen, command: commands.Command) -> str | None:
        if screen.seat is None:
            return screen.notice(_("You are only watching this table."))
        edit = partial(commands.carry_out, command=command, player_id=self.player_id)
        try:
            await self.hub.change(self.table_id, edit)
        except IllegalAction as illegal:
            return screen.refusal(illegal, self.hub.audiences[self.table_id].table)
        except Refusal as refusal:
            return screen.notice(refusal.args[0])
        except OUTAGE:
            return screen.notice(_("The server could not save that. Please try again."))
        return None


def _language(headers: dict[str, str], cookies: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
