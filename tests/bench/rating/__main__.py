"""python -m tests.bench.rating [--quick] [--json], or --ladder to measure the bots' ratings."""

import argparse
import json
import shelve
import time
from contextlib import nullcontext
from functools import partial
from multiprocessing import Pool
from random import Random

from game.ranked.rating import BOT_RATINGS
from tests.bench.rating import hands as playing
from tests.bench.rating import measures, people
from tests.bench.rating.hands import LEVELS, TRICKS

TABLES_A_DEAL, LADDER_TABLES_A_DEAL = 3, 8
THROWN_DEALS = 150
BID_DEALS = {"easy": 4}  # times as many: its case is the closest, and its hands the cheapest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="400 deals instead of 4,000")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--seed", default="rating")
    parser.add_argument("--processes", type=int, help="default: one for each core")
    parser.add_argument("--keep", metavar="FILE", help="reuse its hands; only for the same bots")
    parser.add_argument("--json", action="store_true", help="end with the figures on one line")
    options, began = parser.parse_args(), time.monotonic()
    deals, random = options.deals or (400 if options.quick else 4000), Random(options.seed)
    with Pool(options.processes) as pool, _shelf(options.keep) as kept:

        def each(play, count, **details):
            """Play that many deals, but for those that are kept."""
            keys = [f"{play.__name__} {options.seed} {details} {number}" for number in range(count)]
            lacking = [number for number, key in enumerate(keys) if key not in kept]
            played = pool.imap(partial(play, seed=options.seed, **details), lacking, chunksize=5)
            for number, result in zip(lacking, played, strict=True):
                kept[keys[number]] = result
            return [kept[key] for key in keys]

        figures = (_ladder if options.ladder else _proofs)(each, deals, random)
    figures |= {"deals": deals, "seconds": round(time.monotonic() - began)}
    for name, figure in figures.items():
        print(f"{name:32}{figure}")
    if options.json:
        print(json.dumps(figures))


def _shelf(path):
    return shelve.open(path) if path else nullcontext({})


def _ladder(each, deals, random):
    played = each(playing.play_deal, deals, tables=LADDER_TABLES_A_DEAL, with_par=False)
    hands = [hand for at_tables, _ in played for hand in at_tables]
    margins = measures.margin_of(measures.ladder, hands, _deal, random, draws=20)
    return {
        level: f"{rating:.0f} ± {margin:.0f} (the site has {BOT_RATINGS[level]})"
        for level, rating, margin in zip(LEVELS, measures.ladder(hands), margins, strict=True)
    }


def _proofs(each, deals, random):
    bids = {
        level: each(playing.bid_3_from_each_seat, BID_DEALS.get(level, 1) * deals, level=level)
        for level in LEVELS
    }
    throws = each(playing.throw_deal, min(deals, THROWN_DEALS))
    played = each(playing.play_deal, deals, tables=TABLES_A_DEAL)
    hands = [hand for at_tables, _ in played for hand in at_tables]
    thrown = [(n, played[n][0][0].pars, results) for n, results in enumerate(throws)]
    return {
        "hands": len(hands),
        **_among_bots(hands, [trial for _, trial in played], random),
        "always_3": {level: measures.cost_of_bidding_3(bids[level]) for level in LEVELS},
        **_among_people(hands, thrown, is_guarded=True),
        "without_the_guards": _among_people(hands, thrown, is_guarded=False),
    }


def _among_people(hands, thrown, is_guarded):
    tenths, ordered = people.drift(hands, Random(1), is_guarded)
    friends_ordered, friends, held_back = people.six_friends(hands, Random(1), is_guarded)
    return {
        "mean_rating_by_tenth": tenths,
        "drift": round((sum(tenths[-3:]) - sum(tenths[2:5])) / 3),
        "ordered_among_people": round(ordered, 3),
        "six_friends_ordered": round(friends_ordered, 3),
        "six_friends_ratings": friends,
        "six_friends_held_back": round(held_back, 3),
        **people.gains_of_attacks(hands, thrown, Random(1), is_guarded),
    }


def _among_bots(hands, trials, random):
    removed = measures.variance_removed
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
    }


def _deal(hand):
    return hand.deal


if __name__ == "__main__":
    main()
