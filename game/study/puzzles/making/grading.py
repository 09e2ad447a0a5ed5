"""How hard a puzzle is, and what it is about. Both are read from its main line."""

from math import log2
from typing import NamedTuple

from game.engine.cards import SMALL_JOKER
from game.engine.combinations import Kind
from game.engine.moves import Ranks
from game.solver.position import Position, combination_of, without
from game.solver.search import Solver
from game.study.puzzles.catalogue import Theme

FOR_A_TURN = 0.5
_CHAINS = {Kind.STRAIGHT, Kind.PAIR_CHAIN, Kind.TRIO_CHAIN}
_WINGED = {Kind.TRIO_SINGLE, Kind.TRIO_PAIR, Kind.AEROPLANE_SINGLES, Kind.AEROPLANE_PAIRS}
_BOMBS = {Kind.BOMB, Kind.ROCKET}


class Turn(NamedTuple):
    position: Position
    move: Ranks


def main_line(solver: Solver, position: Position) -> list[Turn]:
    """Play out the quickest win against the longest resistance, with the turns of both."""
    line = []
    while not position.is_over:
        line.append(Turn(position, move := solver.best_move(position)))
        position = position.after(move)
    return line


def difficulty(solver: Solver, line: list[Turn]) -> float:
    """Count the bits of luck that a guesser needs, and a little for each turn to be foreseen.

    The guesser picks the k-th most natural move with a weight of 1/k.
    """
    total = 0.0
    for position, _ in line[::2]:
        weights = {move: 1 / k for k, move in enumerate(solver.natural_order(position), 1)}
        winning = sum(weights[move] for move in solver.winning_moves(position))
        total += log2(sum(weights.values()) / winning) + FOR_A_TURN
    return round(total, 2)


def themes(solver: Solver, line: list[Turn]) -> tuple[Theme, ...]:
    """Find the themes. The first six are about the first move, and the rest the whole line."""
    (start, first), own = line[0], line[::2]
    rest, kinds = without(start.mine, first), {_kind(start, turn.move) for turn in own}
    left = Position(rest, start.theirs)
    chains = [move for move in start.moves() if _kind(start, move) in _CHAINS]
    bombs = [move for move in start.moves() if _kind(start, move) in _BOMBS]
    is_true = {
        Theme.SPLIT_SET: any(rank in rest and start.mine.count(rank) < 4 for rank in first),
        Theme.BREAK_CHAIN: _kind(start, first) not in _CHAINS
        and any(chain not in left.moves() for chain in chains),
        Theme.BREAK_BOMB: any(bomb != first and bomb not in left.moves() for bomb in bombs),
        Theme.HIGH_FIRST: min(first) >= min(max(start.mine), SMALL_JOKER),
        Theme.KEEP_LEAD: not line[1].move,
        Theme.BAIT: bool(line[1].move),
        Theme.HOLD_BACK: any(
            len(position.moves()) > 1 and solver.winning_moves(position) == [()]
            for position, _ in own
        ),
        Theme.WINGS: bool(kinds & _WINGED),
        Theme.CHAIN: bool(kinds & _CHAINS),
        Theme.BOMB: bool(kinds & _BOMBS),
    }
    return tuple(theme for theme in Theme if is_true[theme])


def _kind(position: Position, move: Ranks) -> Kind | None:
    combination = combination_of(move, position.rules)
    return combination.kind if combination else None
