"""One socket to one table: commands in, fragments out."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

import msgspec
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from game import slugs
from game.engine import IllegalAction
from game.realtime import close_codes, consumer, metrics
from game.realtime.allowance import Allowance
from game.realtime.consumer import SiteConsumer
from game.realtime.models import OpenSocket
from game.realtime.turn_queue import Need
from game.realtime.workers import OUTAGE
from game.tables.play import commands, shuffling
from game.tables.runtime.hub import Hub
from game.tables.screen import signals
from game.tables.screen.viewer import Screen
from game.tables.state.command import Command
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Table
from game.tables.state.store import NoSuchTable
from game.tables.venues import VENUES

logger = logging.getLogger(__name__)

MESSAGES_AT_ONCE, MESSAGES_PER_S = 100, 20
COSTLY_QUERY = 4  # a hint, a grouping, the history or a move counts as this many messages
MESSAGES_PER_ACTION = 8  # earned as the hand goes on, so that no pace of real play is too fast


class TableConsumer(SiteConsumer):
    """Shows one table. At an address with no table, it waits to be moved to one."""

    hub: Hub
    need = Need.PLAYING
    screen: Screen | None = None
    socket: OpenSocket
    _is_in = False
    _shown: Table

    async def enter(self) -> None:
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_S)
        self.socket = OpenSocket(
            id=slugs.new_slug(),
            process_id=self.hub.tables.heartbeat.process_id,
            visitor=self.visitor,
            is_seated=False,
            opened_ms=self.hub.tables.now_ms(),
        )
        if self.is_banned:
            await self.dismiss(close_codes.FORBIDDEN)
        elif not self.hub.openings.allow(self.visitor):
            await self.dismiss(close_codes.FLOODING)
        else:
            self._is_in = True
            self.hub.counted_sockets[self.socket.id] = self
            if table_id := self.scope["url_route"]["kwargs"].get("table_id"):
                await self._go_to(table_id, self._answer_in_address())
            else:
                await self.send(signals.At().html(self.language))

    def leave(self) -> None:
        if self._is_in:
            self._is_in = False
            del self.hub.counted_sockets[self.socket.id]
        self._get_up()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._is_in:
            return
        try:
            message = commands.parse(text_data, self._shown if self.screen else None)
        except commands.Malformed:
            message = None
        is_costly = isinstance(
            message, commands.Hint | commands.Groups | commands.History | commands.Move
        )
        if not self._messages.spend(COSTLY_QUERY if is_costly else 1):
            await self.dismiss(close_codes.FLOODING)
        elif isinstance(message, commands.Ping):
            await self.send(consumer.pong(self.hub.tables.now_ms()))
        elif isinstance(message, commands.Move):
            await self._move(message.table)
        elif self.screen and (reply := await self._reply_to(self.screen, message)):
            await self.send(reply)

    async def show(self, table: Table) -> None:
        if not self.screen:
            return
        if _progress(table) != _progress(self._shown):
            self._messages.give(MESSAGES_PER_ACTION)
        self._shown = table
        if changes := self.screen.update(table, self.hub.tables.now_ms()):
            await self.send(changes)

    @property
    def _latest(self) -> Table:
        audience = self.hub.audiences.get(self.table_id)
        return audience.table if audience else self._shown

    async def _move(self, table_id: str) -> None:
        if self.hub.openings.allow(self.visitor):
            self.queue_for(partial(self._go_to, table_id))
        else:
            await self.dismiss(close_codes.FLOODING)

    def _answer_in_address(self) -> commands.Randomness | None:
        """Read the page's randomness, which comes this way to be there before the first deal."""
        with suppress(msgspec.ValidationError):
            return msgspec.convert(self.request().GET.dict(), commands.Randomness)
        return None

    async def _go_to(self, table_id: str, answer: commands.Randomness | None = None) -> None:
        try:
            table = await self.hub.open(table_id, self.player_id)
            if answer and shuffling.takes(table, table.seat_of(self.player_id), answer.commitment):
                edit = partial(commands.carry_out, command=answer, player_id=self.player_id)
                table = await self.hub.change(table_id, edit)
        except NoSuchTable:
            await self.dismiss(close_codes.NO_TABLE)
            return
        if self._is_in:  # it may have been dismissed meanwhile
            self._get_up()
            self.table_id, self._shown = table.id, table
            self.screen = Screen(self.player_id, table, self.language)
            self.socket.is_seated = table.has(self.player_id)
            self.hub.join(self, table)

    def _get_up(self) -> None:
        if self.screen:
            self.screen = None
            self.hub.leave(self, self.table_id)

    async def _reply_to(
        self, screen: Screen, message: Command | commands.Query | None
    ) -> str | None:
        if message is None:
            return screen.notice(commands.NOT_UNDERSTOOD)
        try:
            if isinstance(message, commands.Query):
                return await self._answer(screen, message)
            return await self._carry_out(screen, message)
        except IllegalAction as illegal:
            return screen.refusal(illegal, self._latest, await self._place_with(illegal.option))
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

    async def _place_with(self, option: str) -> Setup | None:
        if option:
            with suppress(*OUTAGE):
                return await self.hub.for_newcomers.run(_first_allowing, option)
        return None

    async def _answer(self, screen: Screen, query: commands.Query) -> str:
        table, now_ms = self._latest, self.hub.tables.now_ms()
        if isinstance(query, commands.Hint | commands.Groups):  # these take milliseconds
            return await asyncio.to_thread(screen.answer, query, table, now_ms)
        return screen.answer(query, table, now_ms)

    async def _carry_out(self, screen: Screen, command: Command) -> str | None:
        if screen.seat is None and not screen.is_on_bench:
            return screen.notice(_("You are only watching this table."))
        started = time.perf_counter()
        edit = partial(commands.carry_out, command=command, player_id=self.player_id)
        is_between_hands = isinstance(command, commands.Ready | commands.Randomness)
        await self.hub.change(self.table_id, edit, can_wait=is_between_hands)
        metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        return None


def _first_allowing(option: str) -> Setup | None:
    return next(filter(None, (venue.setup_allowing(option) for venue in VENUES.values())), None)


def _progress(table: Table) -> int | None:
    return table.hand.action_count if table.hand else None
