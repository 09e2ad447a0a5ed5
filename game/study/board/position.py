"""A hand of which only some cards are known, kept as the engine's state with blanks in it."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from game import engine
from game.engine import Action, Do, Phase, State, View
from game.engine.cards import RANK_OF, Cards
from game.engine.combinations import ROCKET
from game.engine.moves import Play, Ranks
from game.engine.state import Event
from game.solver.position import cards_of, ranks_of, without

ME = 0  # the others follow in the order of play
BLANK = "??"


class Flaw(Enum):
    NOT_IN_THE_GAME = auto()
    NOT_AS_DEALT = auto()
    WRONG_BOTTOM = auto()
    TOO_MANY = auto()
    NO_COUNT = auto()
    OTHER_COUNT = auto()
    OUT_ALREADY = auto()
    TOO_MANY_PLAYED = auto()
    LANDLORD_LEADS = auto()
    NOT_MY_LEAD = auto()
    BOTTOM_NOT_HELD = auto()
    NOT_HELD = auto()
    ELSEWHERE = auto()
    NO_ROOM = auto()
    NO_MOVE = auto()


class Impossible(ValueError):
    """No deal could lead to this. `field` was entered wrongly, with these `ranks` or `count`."""

    def __init__(
        self, flaw: Flaw, field: str = "", ranks: Ranks = (), count: int = 0, limit: int = 0
    ) -> None:
        super().__init__(flaw, field, ranks, count, limit)
        self.flaw, self.field, self.ranks, self.count, self.limit = flaw, field, ranks, count, limit


class Position(NamedTuple):
    state: State
    unseen: Cards = ()  # for the blanks, and whatever else was not entered
    played: Cards = ()  # before the history begins, by anyone
    played_counts: tuple[int, ...] = ()  # by seat, how many were, entered or not
    is_ending: bool = False  # two open hands from a whole deck, with no landlord

    @property
    def turn(self) -> int:
        return self.state.waiting[0]

    @property
    def lacks_bottom(self) -> bool:
        return self.state.landlord is not None and BLANK in self.state.deal.bottom

    @property
    def is_open(self) -> bool:
        return all(map(self.knows, self.state.rules.seats))

    @property
    def forgotten(self) -> int:
        """Count the cards that have been played, but were not entered."""
        return sum(self.played_counts) - len(self.played)

    def knows(self, seat: int) -> bool:
        return BLANK not in self.state.hands[seat]

    def after(self, action: Action) -> Self:
        """Make a move. Raises IllegalAction."""
        return self._replace(state=engine.apply(self.state, action))

    def after_playing(self, ranks: Ranks, stand_ins: Ranks = ()) -> Self:
        """Play cards for the seat whose turn it is, and so fill some of its blanks."""
        if self.state.phase is not Phase.PLAYING or self.lacks_bottom:
            refusal = engine.Refusal.HAND_OVER if self.state.is_over else engine.Refusal.NOT_NOW
            raise engine.IllegalAction(refusal)
        seat, hands = self.turn, list(self.state.hands)
        known = _known(hands[seat])
        lacking = without(ranks, ranks_of(known))
        if lacking and self.knows(seat):
            raise Impossible(Flaw.NOT_HELD, ranks=lacking)
        if elsewhere := without(lacking, ranks_of(self.unseen)):
            raise Impossible(Flaw.ELSEWHERE, ranks=elsewhere)
        if len(lacking) > (blanks := hands[seat].count(BLANK)):
            flaw = Flaw.NO_ROOM if len(ranks) > len(hands[seat]) else Flaw.BOTTOM_NOT_HELD
            raise Impossible(flaw, ranks=without(ranks_of(known), ranks), count=len(hands[seat]))
        drawn = cards_of(lacking, self.unseen)
        hands[seat] = known + drawn + (BLANK,) * (blanks - len(drawn))
        return self._replace(
            state=self.state._replace(hands=tuple(hands)), unseen=less(self.unseen, drawn)
        ).after(Action(seat, Do.PLAY, cards_of(ranks, known + drawn), stand_ins))

    def imagined(self, chance: Random) -> State:
        """Make a whole state that fits, by dealing the unseen cards at random."""
        state, unseen = self.state, iter(chance.sample(self.unseen, len(self.unseen)))
        hands = tuple(
            tuple(next(unseen) if card == BLANK else card for card in hand) for hand in state.hands
        )
        played = [*self.played, *islice(unseen, self.forgotten)]
        earlier = iter(chance.sample(played, len(played)))
        heaps = tuple(
            _heap(seat, tuple(islice(earlier, count)))
            for seat, count in enumerate(self.played_counts)
            if count
        )
        state = state._replace(hands=hands, history=heaps + state.history)
        return state._replace(deal=state.deal._replace(bottom=_whole_bottom(state, chance)))

    def known_view(self) -> View:
        """Give the mover's view with nothing imagined: a card not entered may still be held."""
        view = engine.view_of(self.imagined(Random(0)), self.turn)
        return view._replace(
            hands=tuple(hand if self.knows(seat) else None for seat, hand in enumerate(view.hands)),
            bottom=self.state.deal.bottom,
            history=(_heap(self.turn, self.played), *self.state.history),
        )


def _heap(seat: int, cards: Cards) -> Event:
    """Stand in for earlier plays. Only its cards are read, so any combination will do."""
    return Event(seat, Do.PLAY, Phase.DEALING, Play(ROCKET, cards, ()))


def less(cards: Iterable[str], taken: Cards) -> Cards:
    return tuple(card for card in cards if card not in taken)


def _known(hand: Cards) -> Cards:
    return tuple(card for card in hand if card in RANK_OF)


def _whole_bottom(state: State, chance: Random) -> Cards:
    """Fill up the bottom cards. If some were entered, the landlord has played the others."""
    entered, seat = state.deal.bottom, state.landlord
    if seat is None or not (lacking := state.rules.bottom_size - len(entered)):
        return entered
    plays = [event.play.cards for event in state.history if event.play and event.seat == seat]
    played, held = less(sum(plays, ()), entered), less(state.hands[seat], entered)
    return (
        *entered,
        *chance.sample(played if entered and len(played) >= lacking else played + held, lacking),
    )
