"""How fast the solver is, in CPU time on one core, and how much memory its budget takes."""

import argparse
import resource
import sys
from random import Random
from statistics import median
from time import process_time

from game.engine.cards import DECK
from game.solver.position import Position, ranks_of, rules_with
from game.solver.search import MOST_NODES, Solver, TooHard
from game.study.puzzles import catalogue

DEALS_BY_SIZE = {12: 200, 17: 100, 20: 100, 22: 100, 28: 20, 34: 10}


def deal(chance, size, **options):
    cards, own = chance.sample(DECK, size), (size + 1) // 2
    return Position(ranks_of(cards[:own]), ranks_of(cards[own:]), **options)


def timed(question, position):
    """From nothing, as a request does. Returns milliseconds, and whether it was answered."""
    began, is_answered = process_time(), True
    try:
        question(Solver(position), position)
    except TooHard:
        is_answered = False
    return (process_time() - began) * 1000, is_answered


def summary(results):
    times = sorted(ms for ms, _ in results)
    refused = sum(not is_answered for _, is_answered in results)
    return (
        f"{len(times):6,} positions: median {median(times):6.1f} ms, "
        f"90% {times[len(times) * 9 // 10]:6.1f}, worst {times[-1]:6.1f}, {refused} refused"
    )


def speed():
    print("Every winning first move of a random deal, by the cards in both hands")
    for size, count in DEALS_BY_SIZE.items():
        chance = Random(size)
        results = [timed(Solver.winning_moves, deal(chance, size)) for _ in range(count)]
        print(f"  {size} cards {summary(results)}", flush=True)


def defence():
    print("The defence's reply to every first move of every shipped puzzle")
    starts = [puzzle.position for puzzle in catalogue.puzzles().values()]
    replies = [start.after(move) for start in starts for move in start.moves()]
    print(" ", summary([timed(Solver.best_move, position) for position in replies]))


def memory():
    chance, rules = Random(0), rules_with(four_with_two=True, loose_wings=True)
    results = [timed(Solver.winning_moves, deal(chance, 40, rules=rules)) for _ in range(5)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"40 cards, both options, up to {MOST_NODES:,} nodes")
    print(f"  {summary(results)}; the whole process took {megabytes:.0f} MB")


def main():
    parts = {part.__name__: part for part in (memory, speed, defence)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        part()


if __name__ == "__main__":
    main()
