"""Ranks the moves of a position: exactly if it can be solved, else as master judges them."""

from collections import defaultdict
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import NamedTuple

from game import engine
from game.bots.analysis import win_chances
from game.engine import Action, Phase, State
from game.engine.cards import is_wild
from game.engine.moves import Ranks
from game.engine.state import Event
from game.solver.position import action_for, ending_of, ranks_of
from game.solver.search import MOST_NODES, Solver, TooHard
from game.solver.sides import SidesSolver
from game.study.board.position import Position
from game.study.review import MOST_OPTIONS, answers_ranked, event_of, is_sure_win

MOST_ADVISED = 20  # moves, besides those that are proved to win
NODES_OF_A_SHORT_SEARCH = 50_000  # about a tenth of a second
NODES_FOR_THE_BEST = 150_000  # how soon it ends is much dearer to find than who wins
SHARE_FOR_SIDES = 0.5  # of the nodes, since that search's are dearer
MOST_CARDS_FOR_SIDES = 36  # with more it has little hope
IMAGINED_DEALS = 12
MOST_MOVES_JUDGED = 600  # in all those deals, of which a hand with many moves thus gets fewer


class Advised(NamedTuple):
    event: Event
    worth: float | None  # master's estimate: in card play a chance, and before it points
    wins: bool | None = None  # with every hand open, if nobody errs


class Advice(NamedTuple):
    moves: list[Advised]  # the best first
    is_too_hard: bool = False  # to solve with so many nodes

    @property
    def is_exact(self) -> bool:
        return self.moves[0].wins is not None

    @property
    def is_ranked(self) -> bool:
        """False for an ending that is too hard, of which master has no opinion."""
        return self.is_exact or self.moves[0].worth is not None

    @property
    def is_not_the_likeliest(self) -> bool:
        """Say whether master's choice is visibly behind the next, which asks for a word."""
        first, *others = (round(move.worth or 0, 2) for move in self.moves[:2])
        return not self.is_exact and any(other > first for other in others)

    @property
    def winning(self) -> int:
        return sum(bool(move.wins) for move in self.moves)


def advice_on(position: Position, *, is_long: bool = False) -> Advice:
    """Advise the seat whose turn it is. Its cards must be known."""
    state, seat = position.state, position.turn
    if state.phase is not Phase.PLAYING:
        whole = position.imagined(Random(0))
        return Advice(
            [Advised(*each) for each in answers_ranked(whole, engine.view_of(whole, seat))]
        )
    chances = {} if position.is_ending else _chances(position)
    is_solvable, outcomes = _is_solvable(position), {}
    if is_solvable:
        with suppress(TooHard):
            outcomes = _outcomes(position, MOST_NODES if is_long else NODES_OF_A_SHORT_SEARCH)
    actions = list(chances)
    if position.is_ending:
        actions = [action_for(state, move) for move in outcomes or ending_of(state).moves()]
    actions.sort(key=lambda action: not outcomes.get(ranks_of(action.cards)))
    moves = [
        Advised(event_of(state, action), chances.get(action), outcomes.get(ranks_of(action.cards)))
        for action in actions[: max(MOST_ADVISED, sum(outcomes.values()))]
    ]
    return Advice(moves, is_solvable and not outcomes)


def _is_solvable(position: Position) -> bool:
    """Say whether an exact search is tried. The move generator omits some uses of wild cards."""
    state = position.state
    if state.phase is not Phase.PLAYING or not position.is_open:
        return False
    cards = sum(state.hands, ())
    is_small = _is_race_of_two(state) or len(cards) <= MOST_CARDS_FOR_SIDES
    return is_small and not any(is_wild(card, state.wild_rank) for card in cards)


def _chances(position: Position) -> dict[Action, float]:
    """Ask master, from the mover's view. What that saw but was not entered is imagined."""
    state, chance, found = position.state, Random(0), defaultdict(list)
    is_whole = not any(position.played_counts) and len(state.deal.bottom) == state.rules.bottom_size
    for deals in range(1, IMAGINED_DEALS + 1):
        view = engine.view_of(position.imagined(chance), position.turn)
        for action, worth in win_chances(view):
            found[action].append(worth)
        if is_whole or deals * len(found) >= MOST_MOVES_JUDGED:
            break
    chances = {action: fmean(worths) for action, worths in found.items()}

    def ranked() -> list[Action]:
        return list(chances) if is_whole else sorted(chances, key=lambda action: -chances[action])

    known = position.known_view()
    for action in ranked()[:MOST_OPTIONS]:
        if is_sure_win(known, event_of(state, action).play):
            chances[action] = 1.0
    return {action: chances[action] for action in ranked()}


def _outcomes(position: Position, most_nodes: int) -> dict[Ranks, bool]:
    """Say of each move whether it wins. An ending's best move comes first."""
    if not _is_race_of_two(position.state):
        return SidesSolver(position.state, int(most_nodes * SHARE_FOR_SIDES)).outcomes()
    solver = Solver(ending := ending_of(position.state), most_nodes)
    winning, moves = solver.winning_moves(ending), solver.natural_order(ending)
    if position.is_ending:
        solver.most_nodes = min(solver.nodes + NODES_FOR_THE_BEST, most_nodes)
        with suppress(TooHard):
            moves.insert(0, solver.best_move(ending))
    return {move: move in winning for move in moves}


def _is_race_of_two(state: State) -> bool:
    return len(state.hands) == 2 and not state.conceded
