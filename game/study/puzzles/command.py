"""Print the shipped puzzles, or make a set of them, as one line of JSON each."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from itertools import islice

from tqdm import tqdm

from game.study.puzzles import catalogue
from game.study.puzzles.making import finding

SHIPPED_SEED, SHIPPED_COUNT = "canju", 1200
_EXPORTED = ("id", "mine", "theirs", "solution")
_PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("export", help="each shipped puzzle: " + ", ".join(_EXPORTED))
    make = actions.add_parser("make", help="by default, the shipped file; it takes minutes")
    make.add_argument("--seed", default=SHIPPED_SEED, help="any text")
    make.add_argument("--count", type=_count, default=SHIPPED_COUNT, metavar="N")


def run(options: argparse.Namespace) -> int:
    if options.action == "export":
        shipped = catalogue.puzzles().values()
        return _print(json.dumps({key: getattr(p, key) for key in _EXPORTED}) for p in shipped)
    wanted = islice(finding.find(options.seed), options.count)
    found = tqdm(wanted, total=options.count, disable=None)
    return _print(puzzle.as_line() for puzzle in finding.numbered(list(found)))


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _print(lines: Iterable[str]) -> int:
    try:
        print(*lines, sep="\n", flush=True)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return 0
