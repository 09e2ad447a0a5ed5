"""Between the solver, which knows only ranks, and the practice table, which has real cards."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from game import engine
from game.engine import Action, Deal, Phase, Rules, State, View
from game.engine.cards import DECK, RANK_OF, Cards, as_held
from game.engine.moves import Ranks
from game.solver.position import Position, action_for, cards_of, ending_of
from game.study.table.exercise import Exercise, Trail
from game.study.table.panels import Button

MINE, THEIRS, EMPTY = 0, 1, 2

# Each rank starts with another suit, or most hands would be all spades.
_MIXED_DECK = tuple(sorted(DECK, key=lambda card: (DECK.index(card) + RANK_OF[card]) % 4))


class Suited(NamedTuple):
    mine: Cards
    theirs: Cards


def suited(ending: Position) -> Suited:
    deck, hands = _MIXED_DECK, []
    for ranks in (ending.mine, ending.theirs):
        hands.append(cards := as_held(cards_of(ranks, deck)))
        deck = tuple(card for card in deck if card not in cards)
    return Suited(*hands)


def two_hands(rules: Rules, mine: Cards, theirs: Cards) -> State:
    """Make a state in which the viewer leads. No card may appear twice."""
    hands = (mine, theirs, ())
    return State(rules, Deal(hands, (), MINE), None, hands, Phase.PLAYING, (MINE,), landlord=MINE)


class Ending(Exercise):
    """Two open hands against perfect defence. The engine's third seat is passed over."""

    template = "study/puzzles/ending.html"
    seats = (MINE, THEIRS)
    shows_stakes = shows_counter = False
    start_from: Position

    def best_move(self, ending: Position) -> Ranks:
        raise NotImplementedError

    def opening(self, part: int) -> State:
        return two_hands(self.start_from.rules, *suited(self.start_from))

    def apply(self, state: State, action: Action) -> State:
        state = engine.apply(state, action)
        if state.waiting != (EMPTY,):
            return state
        to_beat = None if state.last_player == MINE else state.to_beat
        return state._replace(waiting=(MINE,), to_beat=to_beat)

    def view(self, trail: Trail) -> View:
        return super().view(trail)._replace(hands=tuple(map(as_held, trail.state.hands)))

    def answer(self, trail: Trail) -> Action:
        return action_for(trail.state, self.best_move(ending_of(trail.state)))

    def standing(self, trail: Trail, seat: int) -> str:
        return gettext("Never errs") if seat == THEIRS else ""

    def is_own_turn(self, trail: Trail) -> bool:
        return not self.is_over(trail) and MINE in trail.state.waiting

    def undo_button(self, trail: Trail, *, is_primary: bool = False) -> Button:
        can_undo = bool(trail.actions)
        label = pgettext("puzzle", "Undo")
        return Button(label, "undo", is_primary=is_primary, is_enabled=can_undo)
