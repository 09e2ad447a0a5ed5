"""A program's socket: the same views and commands as a browser's, as JSON."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from accounts.refusals import Refusal
from game import engine, slugs
from game.arena import connection, messages
from game.arena.messages import Cause
from game.programs import access
from game.programs.access import Order, Refused
from game.programs.switchboard import switchboard_of
from game.realtime import close_codes, socket_limits
from game.realtime.allowance import Allowance
from game.realtime.consumer import SiteConsumer
from game.realtime.turn_queue import Need
from game.realtime.workers import OUTAGE
from game.tables.play import absence, commands, moves, shuffling
from game.tables.runtime.hub import Hub
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.command import Command
from game.tables.state.snapshot import LiveHand, Stage, Table
from game.tables.state.store import NoSuchTable
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)

MESSAGES_AT_ONCE, MESSAGES_PER_S, MESSAGES_PER_TURN = 20, 1, 2
_REASONS = {
    close_codes.SHUT_OUT: access.NOT_ALLOWED[1],
    close_codes.FLOODING: "too many messages or connections; wait, and connect again",
    close_codes.TRY_LATER: "the site cannot serve now; wait, and connect again",
}
_PAUSED = "rated hands wait while the site is closed for maintenance, and then go on"


class Late(Exception):
    pass


class Answer(Command, frozen=True):
    question: str
    action: engine.Action

    def __call__(self, draft: Draft, seat: int) -> None:
        hand = draft.table.running_hand
        if not hand or hand.question != self.question:
            raise Late
        moves.answer(draft, self.question, self.action._replace(seat=seat))


class ProgramConsumer(SiteConsumer):
    """Follows its program from table to table. A task of its own does all that takes time."""

    hub: Hub
    need = Need.VISITING  # people go first
    program_id: int
    _socket_id = ""  # while it is online
    _table: Table | None = None
    _server: asyncio.Task[None] | None = None

    async def _identify_and_enter(self) -> None:
        """Go by the token alone. A program is not in attendance, or people would wait for it."""
        request, hub, socket_id = self.request(), self.hub, slugs.new_slug()
        try:
            self._count_opening(socket_limits.visitor_name(None, self.scope.get("client")))
            header, now = request.headers.get("Authorization", ""), hub.tables.now()
            program = await hub.for_newcomers.run(access.identify, header, now)
            self._count_opening(socket_limits.visitor_name(program.pk, None))
            self.player_id = self.program_id = program.pk
            self._socket_id = socket_id
            place = (socket_id, hub.heartbeat.process_id)
            self._told_hand_id, last_hand = await hub.for_newcomers.run(
                access.go_online, program, request.GET.dict(), *place, now
            )
        except Refused as refused:
            await self.dismiss(refused.code, refused.reason)
            return
        await self._tell(messages.Hello(messages.VERSION, program.player.nickname, last_hand))
        await self.enter()

    async def enter(self) -> None:
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_S)
        self._order, self._news = Order(), asyncio.Event()
        self._asked: tuple[str, frozenset[engine.Do]] | None = None
        self._is_paused = False
        self._is_admitted = self._is_attentive = True
        self.hub.player_sockets.add(self)
        switchboard_of(self.hub).add(self._socket_id, self)
        self._server = asyncio.create_task(self._serve())

    def leave(self) -> None:
        self._is_admitted = False
        self.hub.player_sockets.discard(self)
        if self._socket_id:
            switchboard_of(self.hub).remove(self._socket_id)
            self._socket_id = ""
        if self._server and self._server is not asyncio.current_task():
            self._server.cancel()
        self._get_up()

    async def is_still_allowed(self) -> bool:
        return True  # the switchboard sees to that

    async def dismiss(self, code: int, reason: str = "") -> None:
        await self._tell(messages.Error(Cause.REFUSED, reason or _REASONS[code]))
        await super().dismiss(code)

    def follow(self, order: Order) -> None:
        if order != self._order:
            self._order = order
            self._news.set()

    async def show(self, table: Table) -> None:
        if self._table and self._table.id == table.id:
            self._table = table
            self._news.set()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._messages.spend():
            await self.dismiss(close_codes.FLOODING)
            return
        try:
            await self._take(text_data or bytes_data or "")
        except messages.Malformed as fault:
            await self._tell(messages.Error(Cause.MALFORMED, str(fault)))
        except engine.IllegalAction as fault:
            await self._tell(messages.Error(Cause.ILLEGAL, str(fault)))
        except (Late, NoSuchTable):
            self._is_attentive = True
            self._news.set()
            await self._tell(messages.Error(Cause.LATE, "that question is not open"))
        except OUTAGE:
            await self.dismiss(close_codes.TRY_LATER)

    async def _take(self, text: str | bytes) -> None:
        table = self._table
        seat = table.seat_of(self.player_id) if table else None
        if table is None or seat is None or not (hand := table.running_hand):
            raise Late
        question, action = messages.read_answer(text, seat, hand.state.rules)
        if question != hand.question or seat not in hand.state.waiting:
            raise Late
        engine.apply(hand.state, action)  # so that a wrong answer takes no lock
        # It is as slow as a bot of the house: people can follow it, and it cannot race.
        await self._sleep_until(hand.asked_ms + table.setup.pace.bot_pause_ms)
        await self._command(table, Answer(question, action))

    async def _serve(self) -> None:
        try:
            while self._is_admitted:
                await self._news.wait()
                self._news.clear()
                await self._catch_up()
        except Exception as fault:
            if not isinstance(fault, (NoSuchTable, *OUTAGE)):
                logger.exception("the socket of program %s failed", self.player_id)
            await self.dismiss(close_codes.TRY_LATER)

    async def _catch_up(self) -> None:
        if self._table and self._table.id != self._order.table_id and self._table.running_hand:
            # It has ended on another process, whose word has yet to come.
            self._table = await self.hub.open(self._table.id, None)
        table, order = self._table, self._order
        await self._tell_results(table, order)
        if table:
            await self._attend(table)
        if order is not self._order:  # a newer one has its own turn, with its results first
            return
        if order.is_paused and not self._is_paused:
            await self._tell(messages.Error(Cause.PAUSED, _PAUSED))
        self._is_paused = order.is_paused
        table_id, refusal, must_leave, *_rest = order
        if refusal:
            if table_id and must_leave:
                leave = partial(absence.leave, player_id=self.program_id, is_banned=True)
                await self.hub.change(table_id, leave)
            await self.dismiss(refusal.code, refusal.reason)
        elif table_id != (self._table and self._table.id):
            self._get_up()
            if table_id:
                self._table = await self.hub.open(table_id, self.player_id)
                self._is_attentive = True
                self.hub.join(self, self._table)  # type: ignore[arg-type]

    async def _tell_results(self, table: Table | None, order: Order) -> None:
        """Send them as they are stored, since a hand may have ended while no socket looked on."""
        latest = order.last_hand_id
        if table and table.hand and table.hand.state.phase is engine.Phase.FINISHED:
            latest = max(latest, table.hand.id)  # the table knows it before the next round does
        if latest > self._told_hand_id:
            read = partial(access.results_after, self.program_id, self._told_hand_id)
            for hand_id, result in (await self.hub.for_newcomers.run(read)).items():
                self._told_hand_id = hand_id
                await self._tell(result)

    async def _attend(self, table: Table) -> None:
        """Send what the table has for the program, and do what a browser does by itself."""
        seat, hand = table.seat_of(self.player_id), table.hand
        if seat is None:  # it has been put out, and must not stay as a watcher
            self._get_up()
            self._order = Order()  # so that to be seated there again is news
            return
        if hand and table.running_hand:
            await self._attend_hand(table, hand, seat)
            return
        if shuffling.takes(table, seat, commitment := table.commitment_for(seat)):
            await self._command(table, commands.Randomness(commitment, ""))
        is_between_hands = table.stage is Stage.WAITING and venue_of(table).may_walk_away(table)
        if is_between_hands and table.id == self._order.table_id:
            await self._stay_or_go(table, seat)

    async def _stay_or_go(self, table: Table, seat: int) -> None:
        """Ask for the next hand, unless the program has connected again for something else."""
        if not connection.covers(self._order.stays_for, table.setup.rules):
            leave = partial(absence.leave_between_hands, player_id=self.program_id)
            await self.hub.change(table.id, leave)
        elif table.occupant(seat).ready_since_ms is None:
            await self._command(table, commands.Ready(table.hands_played))

    async def _attend_hand(self, table: Table, hand: LiveHand, seat: int) -> None:
        is_attentive, self._is_attentive = self._is_attentive, False
        if hand.state.autoplay[seat]:
            # Only at a sign of life, or a program that has hung would hold up every turn.
            switches = hand.autoplay_switches(seat)
            if is_attentive and switches < moves.MOST_AUTOPLAY_SWITCHES:
                with suppress(Refusal):
                    await self._command(table, commands.Autoplay(hand.autoplay_switch(seat), False))
        elif seat in hand.state.waiting:
            if hand.asked_ms > (now_ms := self.hub.tables.now_ms()):  # the cards are on their way
                await self._sleep_until(hand.asked_ms)
                self._news.set()
                return
            view = engine.view_of(hand.state, seat)
            if self._asked != (asked := (hand.question, view.offers)):
                self._asked = asked
                self._messages.give(MESSAGES_PER_TURN)
                left_ms = max(timing.deadline_ms(table, hand, seat) - now_ms, 0)
                draw = partial(messages.turn, view, hand.slug, hand.question, left_ms)
                # Wild cards can make thousands of moves.
                await self._tell(
                    draw() if view.wild_rank is None else await asyncio.to_thread(draw)
                )

    def _get_up(self) -> None:
        if table := self._table:
            self._table = None
            self.hub.leave(self, table.id)  # type: ignore[arg-type]

    def _count_opening(self, visitor: str) -> None:
        if not self.hub.openings.allow(visitor, "program"):
            raise Refused(close_codes.FLOODING, _REASONS[close_codes.FLOODING])

    async def _command(self, table: Table, command: Command) -> None:
        edit = partial(commands.carry_out, command=command, player_id=self.player_id)
        await self.hub.change(table.id, edit)

    async def _sleep_until(self, moment_ms: int) -> None:
        await asyncio.sleep(max(moment_ms + 1 - self.hub.tables.now_ms(), 0) / 1000)

    async def _tell(self, message: messages.Told) -> None:
        await self.send(messages.encode(message))
