"""python -m tests.bench.rating [--quick] [--json], or --ladder to measure the bots' ratings."""

import argparse
import json
import time
from functools import partial
from multiprocessing import Pool
from random import Random

from game.ranked.rating import BOT_RATINGS
from tests.bench.rating import hands as playing
from tests.bench.rating import measures
from tests.bench.rating.hands import LEVELS, TRICKS

TABLES_A_DEAL, LADDER_TABLES_A_DEAL = 3, 8


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="700 deals instead of 4,000")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--seed", default="rating")
    parser.add_argument("--processes", type=int, help="default: one for each core")
    parser.add_argument("--json", action="store_true", help="end with the figures on one line")
    options, began = parser.parse_args(), time.monotonic()
    deals, random = options.deals or (700 if options.quick else 4000), Random(options.seed)
    tables = LADDER_TABLES_A_DEAL if options.ladder else TABLES_A_DEAL
    play = partial(playing.play_deal, seed=options.seed, tables=tables, with_par=not options.ladder)
    with Pool(options.processes) as pool:
        played = pool.map(play, range(deals), chunksize=5)
    hands = [hand for at_tables, _ in played for hand in at_tables]
    trials = [trial for _, trial in played]
    figures = _ladder(hands, random) if options.ladder else _proofs(hands, trials, random)
    figures |= {"deals": deals, "hands": len(hands), "seconds": round(time.monotonic() - began)}
    for name, figure in figures.items():
        print(f"{name:28}{figure}")
    if options.json:
        print(json.dumps(figures))


def _ladder(hands, random):
    margins = measures.margin_of(measures.ladder, hands, _deal, random, draws=20)
    return {
        level: f"{rating:.0f} ± {margin:.0f} (the site has {BOT_RATINGS[level]})"
        for level, rating, margin in zip(LEVELS, measures.ladder(hands), margins, strict=True)
    }


def _proofs(hands, trials, random):
    removed, tenths = measures.variance_removed, measures.drift(hands, random)
    tricks = partial(measures.cost_of_tricks, random=random)
    margins = measures.margin_of(partial(tricks, length=5000), trials, id, random, draws=12)
    return {
        "variance_removed": round(removed(hands), 3),
        "variance_removed_margin": round(
            float(measures.margin_of(removed, hands, _deal, random)), 3
        ),
        "variance_removed_by_level": {
            level: round(removed([hand for hand in hands if level in hand.levels]), 2)
            for level in LEVELS
        },
        "ordered_with_par": round(measures.order_after_100(hands, Random(1), with_par=True), 3),
        "ordered_without_par": round(measures.order_after_100(hands, Random(1), with_par=False), 3),
        **{trick: round(cost) for trick, cost in zip(TRICKS, tricks(trials), strict=True)},
        "trick_margins": [round(margin) for margin in margins],
        "mean_rating_by_tenth": tenths,
        "drift": round((sum(tenths[-3:]) - sum(tenths[2:5])) / 3),
    }


def _deal(hand):
    return hand.deal


if __name__ == "__main__":
    main()
