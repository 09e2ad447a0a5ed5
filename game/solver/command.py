"""Print every winning first move of an ending with two open hands, as JSON.

Exits with 2 if the cards are impossible, and with 1 if the position is too hard.
"""

import argparse
import json
import sys

from game.solver.notation import LARGEST_HAND, LETTERS, BadCards, Fault, read_position, write
from game.solver.position import Position, rules_with
from game.solver.search import MOST_MEGABYTES, MOST_NODES, Solver, TooHard

_FIELDS = {"mine": "MINE", "theirs": "THEIRS", "beat": "--beat"}
_FAULTS = {
    Fault.UNKNOWN: "{field}: not a card: {cards}; use " + LETTERS + ", 10, 小王 or 大王",
    Fault.AMBIGUOUS: "{field}: {cards} can be read in two ways; write out each card, with spaces"
    " between, no suits, and B and R for the jokers",
    Fault.EMPTY: "{field} has no cards",
    Fault.TOO_LONG: "{field} has more than " + str(LARGEST_HAND) + " cards: {cards}",
    Fault.NOT_IN_A_DECK: "one deck has four of a rank and one of each joker, not {cards}",
    Fault.NO_COMBINATION: "{field}: {cards} is no combination under these rules",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mine", metavar="MINE", help=f"the hand that is to play, in {LETTERS}")
    parser.add_argument("theirs", metavar="THEIRS", help="the other hand")
    parser.add_argument("--beat", default="", metavar="CARDS", help="what THEIRS has just played")
    parser.add_argument("--four-with-two", action="store_true", help="allow 四带二")
    parser.add_argument(
        "--loose-wings", action="store_true", help="let an aeroplane's single wings share a rank"
    )


def run(options: argparse.Namespace) -> int:
    rules = rules_with(four_with_two=options.four_with_two, loose_wings=options.loose_wings)
    try:
        position = read_position(options.mine, options.theirs, options.beat, rules)
        _say_what_was_read(options, position)
        winning = Solver(position).winning_moves(position)
    except BadCards as bad:
        cause = _FAULTS[bad.fault].format(field=_FIELDS.get(bad.field), cards=bad.cards)
        print(f"ddz solve: {cause}", file=sys.stderr)
        return 2
    except TooHard:
        budget = f"{MOST_NODES:,} nodes and {MOST_MEGABYTES} MB"
        print(f"ddz solve: too hard: the search needs more than {budget}", file=sys.stderr)
        return 1
    print(json.dumps({"winning": [write(move) or "pass" for move in sorted(winning)]}))
    return 0


def _say_what_was_read(options: argparse.Namespace, position: Position) -> None:
    hands = (position.mine, position.theirs, position.to_beat)
    for (field, name), cards in zip(_FIELDS.items(), map(write, hands), strict=True):
        if sorted(getattr(options, field)) != sorted(cards):
            print(f"ddz solve: {name} was read as {cards or 'nothing'}", file=sys.stderr)
