"""Plays two bots against each other, each deal from both sides, and prints how the first did."""

import argparse
import secrets
import sys
from statistics import fmean

from game.bots.arena.match import Estimate, Match, Side, estimate
from game.bots.arguments import at_least
from game.bots.levels import BOTS, Bot, Level
from game.engine import InvalidRules, Rules, shuffle
from game.engine.rules import Mode, Wild

RLCARD = "rlcard"
PLAYERS = (*map(str, Level), RLCARD)


class Unplayable(ValueError):
    pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", choices=PLAYERS, metavar="A", help=", ".join(PLAYERS))
    parser.add_argument("second", choices=PLAYERS, metavar="B", help="the opponent")
    parser.add_argument("--deals", type=at_least(2), default=500, help="default: %(default)s")
    parser.add_argument("--seed", help="repeats a run; by default the deals are fresh")
    parser.add_argument("--mode", choices=[*map(str, Mode)], default=Mode.CLASSIC)
    parser.add_argument("--wild", choices=[*map(str, Wild)], default=Wild.NONE)
    parser.add_argument("--four-with-two", action="store_true")
    parser.add_argument(
        "--auction", action="store_true", help="bid and raise too; by default only cards are played"
    )
    parser.add_argument(
        "--cards-by",
        choices=PLAYERS,
        help="compares the auction alone: this bot plays the cards for both",
    )


def run(options: argparse.Namespace) -> int:
    try:
        match = _match(options)
    except (InvalidRules, Unplayable) as fault:
        print(f"ddz arena: {fault}", file=sys.stderr)
        return 2
    seed = options.seed or secrets.token_hex(4)
    try:
        for number in range(options.deals):
            match.play(shuffle(match.rules, f"{seed}-{number}"))
            _show_progress(f"{number + 1:,} of {options.deals:,} deals")
    except KeyboardInterrupt:
        pass  # the deals so far still make a result
    _show_progress("")
    if len(match.outcomes) >= 2:
        print(_report(match, options.first, options.second, seed))
    return 0 if len(match.outcomes) == options.deals else 130


def _match(options: argparse.Namespace) -> Match:
    rules = Rules.of(options.mode, wild=options.wild, four_with_two=options.four_with_two)
    with_auction = options.auction or options.cards_by is not None
    names = (options.first, options.second)
    if RLCARD in (*names, options.cards_by) and rules.wild is not Wild.NONE:
        raise Unplayable("rlcard cannot play with wild cards")
    if RLCARD in names and with_auction:
        raise Unplayable("rlcard cannot bid; it only plays cards")
    first, second = (
        Side(Bot(_bot(name).stake, _bot(options.cards_by or name).play)) for name in names
    )
    return Match(rules, first, second, with_auction)


def _bot(name: str) -> Bot:
    if name != RLCARD:
        return BOTS[Level(name)]
    try:
        from game.bots.arena import rlcard_agent
    except ModuleNotFoundError as fault:
        raise Unplayable(
            f"{fault.name} is not installed; use `uv run --group training ddz arena`"
        ) from fault
    return Bot(lambda view: None, rlcard_agent.play)


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


def _report(match: Match, first: str, second: str, seed: str) -> str:
    rows = [("win rate", _interval(match.win_rate()))]
    if not match.with_auction:
        as_landlord, as_farmers = zip(*match.outcomes, strict=True)
        rows += [
            ("  as landlord", _interval(estimate([each.won for each in as_landlord]))),
            ("  as farmers", _interval(estimate([each.won for each in as_farmers]))),
        ]
    rows += [
        ("points per game", _interval(match.points(), sign="+")),
        (f"ms a move, {first}", _times(match.first.move_times_s)),
        (f"ms a move, {second}", _times(match.second.move_times_s)),
    ]
    title = f"{first} against {second}: {len(match.outcomes):,} deals both ways, seed {seed}"
    return "\n".join([title, *(f"{label:<19}{value}" for label, value in rows)])


def _interval(value: Estimate, sign: str = "") -> str:
    return f"{value.mean:{sign}.3f} ± {value.margin:.3f} (95%)"


def _times(times_s: list[float]) -> str:
    if not times_s:
        return "no moves"
    ms = sorted(1000 * each for each in times_s)
    return f"mean {fmean(ms):.2f}, p99 {ms[len(ms) * 99 // 100]:.2f}, longest {ms[-1]:.2f} (CPU)"
