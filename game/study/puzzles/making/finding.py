"""Deals endings at random, and keeps those that are puzzles."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from game.engine.cards import ACE, BIG_JOKER, Rank
from game.engine.moves import Ranks
from game.solver.notation import IN_A_DECK, write
from game.solver.position import Position
from game.solver.search import Solver, TooHard
from game.study.puzzles.catalogue import Puzzle
from game.study.puzzles.making import grading

MOST_NODES = 50_000  # for the replies to all first moves together, so that the defence is quick
_TRIES_IN_A_DEAL, _MOST_FROM_A_DEAL = 300, 4
# How many cards both hands hold, for one deal after another.
_SIZES = ((6, 9), (8, 11), (9, 12), (10, 13), (11, 14), (12, 15), (14, 18))
# How often a clump of each width and length is dealt.
_CLUMPS = {(1, 1): 8, (2, 1): 10, (3, 1): 4, (4, 1): 0.7, (1, 5): 2, (2, 3): 0.7}

Pattern = tuple[tuple[int, int], ...]


def find(seed: str) -> Iterator[Puzzle]:
    """Yield puzzles without end. They get their ids from `numbered`."""
    chance, seen = Random(seed), set[Pattern]()
    for sizes in cycle(_SIZES):
        for position in _candidates(chance, sizes):
            if not seen & (like := likenesses(position)) and (puzzle := _described(position)):
                seen |= like
                yield puzzle


def numbered(puzzles: list[Puzzle]) -> list[Puzzle]:
    in_order = sorted(puzzles, key=lambda each: (each.difficulty, len(each.mine + each.theirs)))
    return [replace(each, id=number) for number, each in enumerate(in_order, 1)]


def obvious_moves(solver: Solver, position: Position) -> list[Ranks]:
    """List the most natural move, the longest, the lowest card, and all the cards of its rank."""
    natural, lowest = solver.natural_order(position), position.mine[:1]
    return [natural[0], max(natural, key=len), lowest, lowest * position.mine.count(lowest[0])]


def likenesses(position: Position) -> set[Pattern]:
    """Give the orders of ranks with at most one card left out. Near-duplicates share one."""
    mine, theirs = position.mine, position.theirs
    return {
        _pattern(mine, theirs),
        *(_pattern(mine[:n] + mine[n + 1 :], theirs) for n in range(len(mine))),
        *(_pattern(mine, theirs[:n] + theirs[n + 1 :]) for n in range(len(theirs))),
    }


def _pattern(mine: Ranks, theirs: Ranks) -> Pattern:
    return tuple((mine.count(rank), theirs.count(rank)) for rank in sorted({*mine, *theirs}))


def _candidates(chance: Random, sizes: tuple[int, int]) -> Iterator[Position]:
    """Yield the parts of one larger deal that are puzzles. One solver's memory serves them all."""
    whole = _deal(chance, sizes[1] + 2)
    solver, left = Solver(whole), _MOST_FROM_A_DEAL
    for _ in range(_TRIES_IN_A_DEAL):
        size = chance.randint(*sizes)
        own = min(len(whole.mine), chance.randint(size // 2, size // 2 + 2))
        mine = sorted(chance.sample(whole.mine, own))
        theirs = sorted(chance.sample(whole.theirs, min(size - own, len(whole.theirs))))
        if _is_puzzle(solver, position := Position(tuple(mine), tuple(theirs))):
            yield position
            if not (left := left - 1):
                return


def _deal(chance: Random, size: int) -> Position:
    """Deal sets and runs at a time, since cards dealt one by one are nearly all singles."""
    deck, hands = IN_A_DECK.copy(), []
    for wanted in (size // 2 + 1, size - size // 2 - 1):
        hand: list[Rank] = []
        while len(hand) < wanted:
            width, length = chance.choices(list(_CLUMPS), list(_CLUMPS.values()))[0]
            low = chance.randint(0, BIG_JOKER if length == 1 else ACE + 1 - length)
            clump = Counter([*range(low, low + length)] * width)
            if clump <= deck and len(hand) + clump.total() <= wanted:
                deck -= clump
                hand += clump.elements()
        hands.append(tuple(sorted(hand)))
    return Position(hands[0], hands[1])


def _is_puzzle(solver: Solver, position: Position) -> bool:
    if not solver.wins(position) or solver.wins_by(position, position.mine[:1]):
        return False
    if any(solver.wins_by(position, move) for move in obvious_moves(solver, position)):
        return False
    return len(solver.winning_moves(position)) == 1


def _described(position: Position) -> Puzzle | None:
    """Solve and grade a position, unless its defence would be slow."""
    try:
        solver = Solver(position, MOST_NODES)
        line = grading.main_line(solver, position)
        difficulty, themes = grading.difficulty(solver, line), grading.themes(solver, line)
        for move in position.moves():
            solver.best_move(position.after(move))
    except TooHard:
        return None
    mine, theirs, solution = map(write, (position.mine, position.theirs, line[0].move))
    return Puzzle(0, mine, theirs, solution, difficulty, themes)
