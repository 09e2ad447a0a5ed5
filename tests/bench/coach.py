"""The coach's marks for each bot, and how far to trust master on the gap between two moves.

For the second, the normal and easy bots stand in for people. Where one differs from master, the
cards that it could not see are dealt afresh several times, and master plays both moves out.
"""

import argparse
import time
from itertools import count, pairwise
from math import sqrt
from random import Random
from statistics import fmean, variance

from game import bots, engine
from game.bots import Level
from game.bots.analysis import win_chance, win_chances
from game.engine import Phase, Rules
from game.engine.rules import SEATS, seats_after
from game.study.coach.report import report_on

RULES = Rules.of("tournament", forced_landlord=True)
BANDS = (0, 0.05, 0.10, 0.15, 0.25, 1)


def step(state, level):
    return bots.decide(engine.view_of(state, state.waiting[0]), level)


def marks(level, hands):
    reports, spent = [], 0
    for seed in range(hands):
        states = [engine.start(RULES, engine.shuffle(RULES, str(seed)))]
        while not states[-1].is_over:
            states.append(engine.apply(states[-1], step(states[-1], level)))
        spent -= time.process_time()
        reports += [report_on(states, seat) for seat in SEATS]
        spent += time.process_time()
    moments = [moment for each in reports for moment in each.moments]
    print(
        f"{level}: accuracy {fmean(r.accuracy for r in reports if r.choices):.0f}, "
        f"{len(moments) / len(reports):.2f} moments a hand, "
        f"{sum(bool(moment.reason) for moment in moments)} of {len(moments)} with a reason, "
        f"{1000 * spent / len(reports):.0f} ms a report"
    )


def differences():
    """(state, move made, master's move, stated gap) for each move that master would not make."""
    for seed in count():
        state = engine.start(RULES, engine.shuffle(RULES, str(seed)))
        while not state.is_over:
            made = step(state, (Level.NORMAL, Level.EASY)[seed % 2])
            if state.phase is Phase.PLAYING:
                view = engine.view_of(state, made.seat)
                advised, best = win_chances(view)[0]
                if (gap := best - win_chance(view, made)) > 0:
                    yield state, made, advised, gap
            state = engine.apply(state, made)


def redealt(state, seat, rng):
    """The bottom cards stay with the landlord, since everyone saw them."""
    others, hands = seats_after(seat), list(state.hands)
    unseen = [card for other in others for card in hands[other] if card not in state.deal.bottom]
    rng.shuffle(unseen)
    for other in others:
        hands[other] = tuple(c if c in state.deal.bottom else unseen.pop() for c in hands[other])
    return state._replace(hands=tuple(hands))


def wins(state, action):
    state = engine.apply(state, action)
    while not state.is_over:
        state = engine.apply(state, step(state, Level.MASTER))
    return engine.settle(state).has_won(action.seat)


def report(name, rows):
    stated = fmean(gap for gap, _ in rows)
    means = [fmean(gains) for _, gains in rows]
    # The play-outs' own scatter is taken off, which leaves the network's error.
    squares = [(gap - fmean(gains)) ** 2 - variance(gains) / len(gains) for gap, gains in rows]
    print(
        f"{name:>9} {len(rows):5} {stated:7.1%} {fmean(means):7.1%} ± "
        f"{sqrt(variance(means) / len(means)):.1%} {sqrt(max(fmean(squares), 0)):7.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=80, help="in each band of the gap")
    parser.add_argument("--deals", type=int, default=10, help="for each position")
    parser.add_argument("--hands", type=int, default=40, help="for each bot's marks")
    options, rng = parser.parse_args(), Random(0)
    for level in Level:
        marks(level, options.hands)
    if not options.positions:
        return
    bands = {band: [] for band in pairwise(BANDS)}
    for state, made, advised, gap in differences():
        rows = next(rows for (low, high), rows in bands.items() if low < gap <= high)
        if len(rows) < options.positions:
            deals = [redealt(state, made.seat, rng) for _ in range(options.deals)]
            rows.append((gap, [wins(deal, advised) - wins(deal, made) for deal in deals]))
        if all(len(rows) == options.positions for rows in bands.values()):
            break
    print("      gap     n  stated   found        error")
    for (low, high), rows in bands.items():
        report(f"{low:.0%}–{high:.0%}", rows)
    report("all", [row for rows in bands.values() for row in rows])


if __name__ == "__main__":
    main()
