"""Between the solver, which knows only ranks, and the practice table, which has real cards."""

from typing import NamedTuple

from django.utils.translation import gettext, pgettext

from game import engine
from game.engine import Action, Deal, Do, Phase, Rules, State, View
from game.engine.cards import DECK, RANK_OF, Cards, as_held
from game.engine.moves import Play, Ranks
from game.engine.readings import read
from game.engine.state import Event
from game.solver.position import PASS, Position, cards_of, ranks_of
from game.study.table.exercise import Exercise, Trail
from game.study.table.panels import Button

MINE, THEIRS, EMPTY = 0, 1, 2

# Each rank starts with another suit, or most hands would be all spades.
_MIXED_DECK = tuple(sorted(DECK, key=lambda card: (DECK.index(card) + RANK_OF[card]) % 4))


class Suited(NamedTuple):
    mine: Cards
    theirs: Cards
    to_beat: Cards


def suited(ending: Position) -> Suited:
    deck, hands = _MIXED_DECK, []
    for ranks in (ending.mine, ending.theirs, ending.to_beat):
        hands.append(cards := as_held(cards_of(ranks, deck)))
        deck = tuple(card for card in deck if card not in cards)
    return Suited(*hands)


def ending_of(state: State) -> Position:
    """Give the solver's position, as the seat that is being asked sees it."""
    seat = state.waiting[0]
    plays = [event.play for event in state.history if event.play]
    return Position(
        ranks_of(state.hands[seat]),
        ranks_of(state.hands[THEIRS if seat == MINE else MINE]),
        ranks_of(plays[-1].cards) if state.to_beat else PASS,
        state.rules,
    )


def action_for(state: State, move: Ranks) -> Action:
    seat = state.waiting[0]
    return Action(seat, Do.PLAY if move else Do.PASS, cards_of(move, state.hands[seat]))


def two_hands(rules: Rules, mine: Cards, theirs: Cards, to_beat: Play | None = None) -> State:
    """Make a state in which the viewer leads, or answers `to_beat`. No card may appear twice."""
    hands = (mine, theirs, ())
    state = State(rules, Deal(hands, (), MINE), None, hands, Phase.PLAYING, (MINE,), landlord=MINE)
    if to_beat is None:
        return state
    history = (Event(THEIRS, Do.PLAY, Phase.PLAYING, to_beat),)
    return state._replace(history=history, to_beat=to_beat.combination, last_player=THEIRS)


class Ending(Exercise):
    """Two open hands against perfect defence. The engine's third seat is passed over."""

    template = "study/puzzles/ending.html"
    seats = (MINE, THEIRS)
    shows_stakes = shows_counter = False
    start_from: Position

    def best_move(self, ending: Position) -> Ranks:
        raise NotImplementedError

    def opening(self, part: int) -> State:
        rules, (mine, theirs, last) = self.start_from.rules, suited(self.start_from)
        to_beat = read(last, (), rules=rules, wild_rank=None, to_beat=None) if last else None
        return two_hands(rules, mine, theirs, to_beat)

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
