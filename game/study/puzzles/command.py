"""Print the shipped puzzles, or make a set of them, as one line of JSON each."""

import argparse
import json
from itertools import islice

from tqdm import tqdm

from game.bots.arguments import at_least
from game.study.puzzles import catalogue
from game.study.puzzles.making import finding

SHIPPED_SEED, SHIPPED_COUNT = "canju", 1200
_EXPORTED = ("id", "mine", "theirs", "solution")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("export", help="each shipped puzzle: " + ", ".join(_EXPORTED))
    make = actions.add_parser("make", help="by default, the shipped file; it takes minutes")
    make.add_argument("--seed", default=SHIPPED_SEED, help="any text")
    make.add_argument("--count", type=at_least(1), default=SHIPPED_COUNT, metavar="N")


def run(options: argparse.Namespace) -> int:
    if options.action == "export":
        shipped = catalogue.puzzles().values()
        lines = [json.dumps({key: getattr(p, key) for key in _EXPORTED}) for p in shipped]
    else:
        wanted = islice(finding.find(options.seed), options.count)
        found = tqdm(wanted, total=options.count, disable=None)
        lines = [puzzle.as_line() for puzzle in finding.numbered(list(found))]
    print(*lines, sep="\n")
    return 0
