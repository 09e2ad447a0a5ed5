"""Plays planned club nights on the pure standings, with deals that the normal bot has played.

It shows that a plan completes with any field, and how its time compares with the estimate.
"""

import argparse
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean, quantiles, stdev
from typing import NamedTuple

from game import engine
from game.bots import Level, decide
from game.tournaments.core import pairing, planning, standings
from game.tournaments.core.planning import ASSUMED_DEAL, BREAK_S, DECISION_S, Shape
from game.tournaments.core.standings import TABLE_SIZE, Contestant

EXPECTED = (3, 6, 9, 12, 18, 21, 30, 60, 102, 300, 1002)
MINUTES = (30, 60, 120, 180)


class Deal(NamedTuple):
    decisions: int  # with those of any passed-out deals before it
    deltas: tuple[int, ...]  # at a base of 1


def play_deal(seed):
    rules, decisions = engine.Rules.of("tournament"), 0
    for redeals in range(3):
        rules = replace(rules, forced_landlord=redeals == 2)
        state = engine.start(rules, engine.shuffle(rules, f"{seed}.{redeals}"))
        while not state.is_over:
            view = engine.view_of(state, state.waiting[0])
            state, decisions = engine.apply(state, decide(view, Level.NORMAL)), decisions + 1
        if state.phase is engine.Phase.FINISHED:
            break
    return Deal(decisions, engine.settle(state).deltas)


def evening(stages, size, deals, random):
    """Returns the seconds that it takes, having checked that each player gets one place."""
    start = planning.starting_score(stages)
    field = [Contestant(number, start) for number in range(size)]
    position, placed, seconds = standings.opening(stages, size), [], -BREAK_S
    while position:
        stage = stages[position.stage]
        draw = pairing.draw(field, stage.format, random)
        assert draw.tables, (stages, size)
        played, base = random.choices(deals, k=len(draw.tables)), stage.base_in(position.round)
        field = [each._replace(byes=each.byes + 1) for each in draw.byes] + [
            each._replace(score=each.score + base * delta)
            for trio, deal in zip(draw.tables, played, strict=True)
            for each, delta in zip(trio, deal.deltas, strict=True)
        ]
        seconds += max(deal.decisions for deal in played) * DECISION_S + BREAK_S
        field, out, position = standings.after_round(stages, position, field, start)
        placed += out
    assert sorted(each.number for each in placed) == list(range(size)), (stages, size)
    return seconds


def spread(ratios):
    low, *_, high = quantiles(ratios, n=20)
    return f"{fmean(ratios):.2f} ({low:.2f}–{high:.2f})"


def time_taken(deals, random, repeats):
    print("Time taken ÷ time asked for: mean (5th–95th percentile)")
    for shape, turnout in product(Shape, (0.5, 1, 2)):
        ratios = []
        for expected, minutes in product(EXPECTED[:-2], MINUTES):
            stages = planning.plan(shape, expected, minutes * 60, ASSUMED_DEAL)
            size = planning.whole_tables(int(expected * turnout))
            ratios += [evening(stages, size, deals, random) / minutes / 60 for _ in range(repeats)]
        print(f"  {shape:9} {turnout:3} × expected  {spread(ratios)}")


def any_field(deals, random):
    """Every field to 60, and some larger, whatever was expected."""
    played = 0
    for shape, expected, minutes in product(Shape, EXPECTED, (1, *MINUTES[:3])):
        stages = planning.plan(shape, expected, minutes * 60, ASSUMED_DEAL)
        for size in (*range(TABLE_SIZE, 61), 100, 301, 1000):
            evening(stages, size, deals, random)
            played += 1
    print(f"{played:,} evenings with any field: all complete")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=10)
    options, random = parser.parse_args(), Random(0)
    deals = [play_deal(seed) for seed in range(options.deals)]
    decisions = [deal.decisions for deal in deals]
    print(f"Decisions in a deal: {fmean(decisions):.1f} ± {stdev(decisions):.1f}")
    time_taken(deals, random, options.repeats)
    any_field(deals, random)


if __name__ == "__main__":
    main()
