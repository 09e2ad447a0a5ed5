"""What the table showed after each move.

A replay is one page that holds every moment. Each thing on it has the range of moves during which
it is shown, so that a step needs no request.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import Generic, NamedTuple, TypeVar

from game.engine import Do, State, view_of
from game.engine.actions import INTERJECTIONS
from game.engine.cards import Card, Cards, as_held, is_wild
from game.engine.stakes import multiplier
from game.engine.state import Event
from game.engine.variants import variant_of
from game.engine.view import set_aside
from game.hands.models import HandSeat

T = TypeVar("T")


class Stretch(NamedTuple, Generic[T]):
    value: T
    moves: range


class Move(NamedTuple):
    number: int  # from 1; move 0 is the deal
    seat: HandSeat
    event: Event


class Side(NamedTuple):
    """One seat, through the whole hand."""

    seat: HandSeat
    cards: list[tuple[Card, bool, range]]  # each, whether it is marked as wild, and when
    said: list[Stretch[Move | None]]
    counts: list[Stretch[int]]
    is_landlord: list[Stretch[bool | None]]
    is_asked: list[Stretch[bool]]
    is_on_autoplay: list[Stretch[bool]]
    hidden: range  # the moves during which the others could not see its cards


class Timeline:
    def __init__(self, states: Sequence[State], seats: Sequence[HandSeat]) -> None:
        self.states = states
        self.end, self.last, self.seats = self.states[-1], len(self.states) - 1, seats
        self.moves = [
            Move(number, seats[event.seat], event)
            for number, event in enumerate(self.end.history, 1)
        ]

    def side(self, seat: int) -> Side:
        states = self.states
        return Side(
            self.seats[seat],
            cards=list(self._cards(seat)),
            said=stretches(self._said(seat)),
            counts=stretches(len(state.hands[seat]) for state in states),
            is_landlord=stretches(
                None if s.landlord is None else s.landlord == seat for s in states
            ),
            is_asked=stretches(seat in state.waiting for state in states),
            is_on_autoplay=stretches(state.autoplay[seat] for state in states),
            hidden=self._until(lambda state: view_of(state, None).hands[seat] is not None),
        )

    def sides_from(self, seat: int) -> list[Side]:
        """Return that seat's side first, then the others in the order of play."""
        return [self.side(each) for each in (seat, *self.end.rules.seats_after(seat))]

    def multipliers(self) -> list[Stretch[int]]:
        """Follow the part of the multiplier that the farmers share."""
        variant = variant_of(self.end.rules)
        return stretches(multiplier(variant.factors(state)) for state in self.states)

    def concessions(self) -> list[Stretch[int]]:
        return stretches(state.conceded for state in self.states)

    def farmers_to_go(self) -> list[Stretch[int]]:
        """Follow the cards that the nearest farmer has to go, which are 0 during the auction."""
        return stretches(
            0 if s.landlord is None else min(map(s.to_go, s.rules.seats_after(s.landlord)))
            for s in self.states
        )

    def aside(self) -> Cards:
        return set_aside(self.end)

    def auction(self) -> range:
        """List the moves during which nobody could see the bottom cards."""
        return self._until(lambda state: state.landlord is not None)

    def _until(self, has_come: Callable[[State], bool]) -> range:
        return range(bisect_left(self.states, True, key=has_come))

    def _cards(self, seat: int) -> Iterator[tuple[Card, bool, range]]:
        """Follow the cards. Those of the wild rank move to the front only once it is drawn."""
        ever_held = as_held({card for state in self.states for card in state.hands[seat]})
        for wild, card in product((True, False), ever_held):
            runs = stretches(
                card in s.hands[seat] and is_wild(card, s.wild_rank) == wild for s in self.states
            )
            yield from ((card, wild, moves) for is_there, moves in runs if is_there)

    def _said(self, seat: int) -> list[Move | None]:
        """Keep a seat's last word or play up until it is asked again or the next trick is led."""
        shown: list[Move | None] = [None]
        for move, before, after in zip(self.moves, self.states, self.states[1:], strict=False):
            event, standing = move.event, shown[-1]
            is_lead = event.play is not None and before.to_beat is None
            is_asked_anew = seat in after.waiting and seat not in before.waiting
            if event.seat == seat and event.do is not Do.AUTOPLAY:
                keeps_play = event.do in INTERJECTIONS and standing and standing.event.play
                standing = standing if keeps_play else move
            elif is_lead or is_asked_anew:
                standing = None
            shown.append(standing)
        return shown


def stretches(values: Iterable[T]) -> list[Stretch[T]]:
    """Turn a value for each move into the runs of moves in which it stays the same."""
    found, start = [], 0
    for value, run in groupby(values):
        stop = start + len(list(run))
        found.append(Stretch(value, range(start, stop)))
        start = stop
    return found
