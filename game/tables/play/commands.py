"""What a browser may send at any table, and what each message does. A venue may offer more."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from game.engine import Action, Do
from game.engine.cards import BIG_JOKER
from game.tables.play import deadlines, moves, shuffling, talk
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.command import Command, Message, Seatless, SeatNumber, Token
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of

LONGEST_MESSAGE = 4096
NOT_UNDERSTOOD = _("The server did not understand that.")

_Card = Annotated[str, msgspec.Meta(max_length=2)]
_Rank = Annotated[int, msgspec.Meta(ge=0, le=BIG_JOKER)]
CardList = Annotated[tuple[_Card, ...], msgspec.Meta(max_length=21)]
RankList = Annotated[tuple[_Rank, ...], msgspec.Meta(max_length=4)]


class Malformed(ValueError):
    pass


class InHand(Command, frozen=True):
    """Stands for one of the engine's actions."""

    def action(self, seat: int) -> Action:
        return Action(seat, Do(type(self).__name__.lower()))


class Answer(InHand, frozen=True):
    question: Token

    def __call__(self, draft: Draft, seat: int) -> None:
        moves.answer(draft, self.question, self.action(seat))


class Bid(Answer, frozen=True):
    points: int

    def action(self, seat: int) -> Action:
        return Action(seat, Do.BID, points=self.points)


class Play(Answer, frozen=True):
    cards: CardList = ()
    stand_ins: RankList = ()

    def action(self, seat: int) -> Action:
        return Action(seat, Do.PLAY, self.cards, self.stand_ins)


class Pass(Answer, frozen=True): ...


class Call(Answer, frozen=True): ...


class Grab(Answer, frozen=True): ...


class Double(Answer, frozen=True):
    times: int = 2

    def action(self, seat: int) -> Action:
        return Action(seat, Do.DOUBLE, times=self.times)


class Challenge(Answer, frozen=True): ...


class Follow(Answer, frozen=True): ...


class Interjection(InHand, frozen=True):
    hand: Token

    def __call__(self, draft: Draft, seat: int) -> None:
        hand, action = draft.table.running_hand, self.action(seat)
        if not hand or hand.slug != self.hand:
            return
        if all(event.seat != seat for event in hand.state.events(action.do)):
            # The server's clock, not the browser, says how many cards were dealt.
            dealt = timing.cards_dealt(draft.table, draft.now_ms) or 0
            moves.perform(draft, action._replace(dealt=dealt))


class Counter(Interjection, frozen=True): ...


class Reveal(Interjection, frozen=True): ...


class Autoplay(Command, frozen=True):
    switch: Token
    on: bool

    def __call__(self, draft: Draft, seat: int) -> None:
        moves.switch_autoplay(draft, self.switch, seat, self.on)


class Randomness(Command, frozen=True):
    commitment: Token
    value: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]

    def __call__(self, draft: Draft, seat: int) -> None:
        if shuffling.takes(draft.table, seat, self.commitment):
            draft.update_occupant(seat, randomness=self.value)
        if draft.table.stage is Stage.SHUFFLING:
            deadlines.go_on_between_hands(draft)


class Ready(Command, frozen=True):
    """Asks for the next hand."""

    after: int  # this many hands

    def __call__(self, draft: Draft, seat: int) -> None:
        table = draft.table
        is_asked = table.stage is Stage.WAITING and table.occupant(seat).ready_since_ms is None
        if is_asked and table.hands_played == self.after:
            venue_of(table).get_ready(draft, seat)
            deadlines.go_on_between_hands(draft)


class Phrase(Seatless, frozen=True):
    key: Token

    def by(self, draft: Draft, player_id: int) -> None:
        if self.key not in talk.PHRASES and self.key not in talk.EMOJI:
            raise Refusal(NOT_UNDERSTOOD)
        talk.add_line(draft, player_id, phrase=self.key)


class Say(Seatless, frozen=True):
    text: str

    def by(self, draft: Draft, player_id: int) -> None:
        talk.say_text(draft, player_id, self.text)


class Throw(Command, frozen=True):
    key: Token
    seat: SeatNumber

    def __call__(self, draft: Draft, seat: int) -> None:
        if self.key not in talk.THROWN:
            raise Refusal(NOT_UNDERSTOOD)
        if self.seat != seat and draft.table.seats[self.seat]:
            thrower_id = draft.table.occupant(seat).player_id
            assert thrower_id
            talk.add_line(draft, thrower_id, phrase=self.key, at_seat=self.seat)


class Query(Message, frozen=True):
    """A question that is answered to the sender alone, and changes nothing."""


class Hint(Query, frozen=True): ...


class Groups(Query, frozen=True): ...


class History(Query, frozen=True): ...


class Preview(Query, frozen=True):
    cards: CardList = ()


class Ping(Message, frozen=True): ...


class Move(Message, frozen=True):
    """Asks the socket to show this table instead, as a new socket would."""

    table: Annotated[str, msgspec.Meta(pattern=r"\A[0-9A-Za-z]{1,64}\Z")]


_AT_EVERY_TABLE = (
    Bid, Play, Pass, Call, Grab, Double, Challenge, Follow, Counter, Reveal, Autoplay,
    Randomness, Ready, Phrase, Say, Throw, Hint, Groups, History, Preview, Ping, Move,
)  # fmt: skip
Parsed = Command | Query | Ping | Move


def parse(text: str | None, table: Table | None = None) -> Parsed:
    """Read a message that every table takes, or one that this table's venue offers."""
    if text is None or len(text) > LONGEST_MESSAGE:
        raise Malformed
    try:
        message = _decoder(venue_of(table).commands if table else ()).decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Malformed from None
    if table and (getattr(message, "seat", None) or 0) >= len(table.seats):
        raise Malformed
    return message


@cache
def _decoder(offered: tuple[type[Command], ...]) -> msgspec.json.Decoder[Parsed]:
    kinds: tuple[Any, ...] = (*_AT_EVERY_TABLE, *offered)
    return msgspec.json.Decoder(reduce(or_, kinds))


def carry_out(draft: Draft, command: Command, player_id: int | None) -> None:
    """Run a command for the player's seat, which is looked up and never taken from a browser."""
    seat = draft.table.seat_of(player_id)
    if seat is None:
        if player_id and draft.table.on_bench(player_id):
            command.from_bench(draft, player_id)
    elif not draft.table.occupant(seat).absence.is_shut_out:
        command(draft, seat)
