"""How a lesson is written. The learner is seat 0, and play goes up from there.

Cards are written by rank: b and r are the jokers, and W the extra wild card. A move is a word:
"33", "-" for a pass, "bid3", "grab", or "5678W=9" to say what a wild card stands for.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from game import engine
from game.engine import Action, Deal, Do, Rules, State
from game.engine.cards import RANK_OF, Card, Cards, Rank, low_to_high
from game.engine.rules import HAND_SIZE

LEARNER = 0
PLAIN = Rules.of("classic", challenge=False, reveal=False)
_LAST_CARD = gettext_lazy("Play your last card.")
_LETTERS = "3456789TJQKA2brW"
_ANY = "*"  # as a hand: any 17 of the cards that are left


class NotHeld(LookupError):
    pass


@dataclass(frozen=True)
class Turn:
    """A move that the learner is asked to make."""

    ask: StrOrPromise
    right: str  # each move that is accepted
    why: StrOrPromise = _LAST_CARD  # said after any other
    traps: Mapping[str, StrOrPromise] = field(default_factory=dict)  # moves with their own answer


@dataclass(frozen=True, kw_only=True)
class Part:
    """One deal of a lesson."""

    hands: str  # by seat, without the bottom cards
    prelude: str = ""  # the moves that are made before the learner arrives
    script: tuple[Turn | str, ...]  # a text is the others' moves
    moral: StrOrPromise
    rules: Rules = PLAIN
    bottom: str = ""
    first: int = LEARNER
    wild_rank: str = ""
    only_wins: bool = False  # the tests then prove that the right moves are those that win

    @property
    def moves(self) -> list[Turn | str]:
        """The script, with one entry for each move."""
        return [
            move
            for entry in self.script
            for move in (entry.split() if isinstance(entry, str) else [entry])
        ]

    def opening(self) -> State:
        state = engine.start(self.rules, self._deal())
        for word in self.prelude.split():
            state = engine.apply(state, action_of(word, state, state.waiting[0]))
        return state

    def _deal(self) -> Deal:
        left = _well_mixed(self.rules.deck)
        bottom = _take(self.bottom, left)
        written = self.hands.split()
        named = {seat: _take(hand, left) for seat, hand in enumerate(written) if hand != _ANY}
        hands = [
            named.get(seat) or tuple(left.pop() for _ in range(HAND_SIZE))
            for seat in range(len(written))
        ]
        wild_rank = _ranks(self.wild_rank)[0] if self.wild_rank else None
        return Deal(tuple(hands), bottom, self.first, wild_rank)


class Lesson(NamedTuple):
    slug: str  # stored in a learner's progress
    title: StrOrPromise
    summary: StrOrPromise
    parts: tuple[Part, ...]
    shows_stakes: bool = False
    shows_counter: bool = False


def actions_of(words: str, state: State) -> list[Action]:
    """Read the learner's moves, leaving out any whose cards have already been played."""
    actions = []
    for word in words.split():
        with suppress(NotHeld):
            actions.append(action_of(word, state, LEARNER))
    return actions


def action_of(word: str, state: State, seat: int) -> Action:
    if word == "-":
        return Action(seat, Do.PASS)
    if word.startswith("bid"):
        return Action(seat, Do.BID, points=int(word[-1]))
    if word in set(Do):
        return Action(seat, Do(word))
    cards, _, stand_ins = word.partition("=")
    held = list(low_to_high(state.hands[seat]))
    return Action(seat, Do.PLAY, _take(cards, held), _ranks(stand_ins))


def _ranks(letters: str) -> tuple[Rank, ...]:
    return tuple(map(_LETTERS.index, letters))


def _take(letters: str, among: list[Card]) -> Cards:
    taken = []
    for rank in _ranks(letters):
        card = next((card for card in among if RANK_OF[card] == rank), None)
        if card is None:
            raise NotHeld(letters)
        taken.append(card)
        among.remove(card)
    return tuple(taken)


def _well_mixed(deck: Cards) -> list[Card]:
    """Mix the deck so that no hand is all of one suit, but always in the same way."""
    return [deck[place * 29 % len(deck)] for place in range(len(deck))]
