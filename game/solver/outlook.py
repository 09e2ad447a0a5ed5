"""All that a page asks about one position."""

from contextlib import suppress
from typing import NamedTuple

from game.engine.moves import Ranks
from game.solver.position import Position
from game.solver.search import MOST_NODES, Solver, TooHard

NODES_FOR_THE_BEST = 150_000  # how soon it ends is much dearer to find than who wins


class Outlook(NamedTuple):
    winning: tuple[Ranks, ...]
    best: Ranks


def exact_outlook(position: Position, most_nodes: int) -> Outlook:
    solver = Solver(position, most_nodes)
    return Outlook(tuple(solver.winning_moves(position)), solver.best_move(position))


def fullest_outlook(position: Position) -> Outlook:
    """Finds all winning moves, and the best move or, if that is too dear, the most natural."""
    solver = Solver(position)
    winning = solver.winning_moves(position)
    best = (winning or solver.natural_order(position))[0]
    solver.most_nodes = min(solver.nodes + NODES_FOR_THE_BEST, MOST_NODES)
    with suppress(TooHard):
        best = solver.best_move(position)
    return Outlook(tuple(winning), best)
