"""A hand in progress, with every card in it. Only a View may leave the server."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.actions import INTERJECTIONS, Do
from game.engine.cards import Card, Cards, Rank
from game.engine.combinations import Combination
from game.engine.moves import Play
from game.engine.rules import Rules


class Phase(StrEnum):
    DEALING = "dealing"  # only in a view of the happy deal: the engine has no clock
    BIDDING = "bidding"
    CHALLENGING = "challenging"
    FOLLOWING = "following"
    CALLING = "calling"
    GRABBING = "grabbing"
    DOUBLING = "doubling"
    PLAYING = "playing"
    FINISHED = "finished"
    REDEAL = "redeal"


class Deal(NamedTuple):
    """All that chance decides. `hands` are in dealing order."""

    hands: tuple[Cards, ...]
    bottom: Cards
    first: int
    wild_rank: Rank | None = None
    face_up: Card | None = None


class Event(NamedTuple):
    """An action as the table saw it: an automatic move shows as the play or pass that it made."""

    seat: int
    do: Do
    phase: Phase
    play: Play | None = None
    points: int = 0
    dealt: int = 0
    on: bool = False
    is_automatic: bool = False
    times: int = 2  # of a double


class Question(NamedTuple):
    phase: Phase
    waiting: tuple[int, ...] = ()
    landlord: int | None = None


class State(NamedTuple):
    rules: Rules
    deal: Deal
    purses: tuple[int, ...] | None
    hands: tuple[Cards, ...]
    phase: Phase
    waiting: tuple[int, ...]
    question: int = 0  # goes up whenever a new question opens; doubling is one question
    history: tuple[Event, ...] = ()
    landlord: int | None = None
    turns: int = 0  # of card play
    to_beat: Combination | None = None
    last_player: int | None = None
    timeouts: tuple[int, ...] = (0, 0, 0)  # in a row, during card play
    autoplay: tuple[bool, ...] = (False, False, False)
    conceded: int = 0  # the cards that a farmer need not play (让牌)

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def wild_rank(self) -> Rank | None:
        """Returns the wild rank once the landlord is known, which is when it is drawn."""
        return None if self.landlord is None else self.deal.wild_rank

    def to_go(self, seat: int) -> int:
        """Counts the cards that a seat must still play to win."""
        spared = 0 if self.landlord in (None, seat) else self.conceded
        return max(len(self.hands[seat]) - spared, 0)

    def answers(self, phase: Phase) -> list[Event]:
        return [e for e in self.history if e.phase is phase and e.do not in INTERJECTIONS]

    def events(self, *kinds: Do) -> list[Event]:
        return [event for event in self.history if event.do in kinds]
