"""Plays one file of weights against another in training's simulator, under each rule set.

The networks play alone, without master's guards. It needs the `training` group.
"""

import argparse
from pathlib import Path

from game.arena.match import estimate
from game.bots.cards.from_view import house_of
from game.bots.neural.network import Network
from game.bots.training.duel import duel
from game.engine import Rules

RULE_SETS = {
    "classic": Rules.of("classic"),
    "happy": Rules.of("happy"),
    "tournament": Rules.of("tournament"),
    "four_with_two": Rules.of("classic", four_with_two=True),
    "common": Rules.of("classic", four_with_two=True, loose_wings=True),
    "wild_card": Rules.of("classic", wild="card"),
    "wild_rank": Rules.of("happy", wild="rank", four_with_two=True),
    "clumped": Rules.of("happy", four_with_two=True, loose_wings=True, deal="clumped"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=RULE_SETS)
    options = parser.parse_args()
    networks = [Network.load(path) for path in options.weights]
    for name in [options.only] if options.only else RULE_SETS:
        results = duel(*networks, house_of(RULE_SETS[name]), options.deals, options.seed)
        wins, points = (estimate(column.tolist()) for column in results.T)
        print(
            f"{name:14} win rate {wins.mean:.3f} ± {wins.margin:.3f},"
            f" points {points.mean:+.2f} ± {points.margin:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
