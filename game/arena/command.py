"""Plays two bots against each other, each deal from both sides, and prints how the first did."""

import argparse
import secrets
import sys
from contextlib import ExitStack, closing, suppress
from statistics import fmean

from tqdm import trange

from game.arena.match import Estimate, Match, Side, Unplayable, estimate
from game.arena.program import Program
from game.bots.arguments import at_least
from game.bots.levels import ADVISERS, HINT, Bot
from game.engine import InvalidRules, Rules, shuffle
from game.engine.rules import Dealing, Mode, Wild

RLCARD = "rlcard"
PIPE = "pipe:"
PLAYERS = f"{', '.join(ADVISERS)}, {RLCARD} or {PIPE}COMMAND"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=_player, metavar="A", help=PLAYERS)
    parser.add_argument("second", type=_player, metavar="B", help="the opponent")
    parser.add_argument("--deals", type=at_least(2), default=500, help="default: %(default)s")
    parser.add_argument("--seed", help="repeats a run; by default the deals are fresh")
    parser.add_argument("--mode", choices=[*map(str, Mode)], default=Mode.CLASSIC)
    parser.add_argument("--wild", choices=[*map(str, Wild)], default=Wild.NONE)
    parser.add_argument("--four-with-two", action="store_true")
    parser.add_argument("--loose-wings", action="store_true")
    parser.add_argument("--super-double", action="store_true")
    parser.add_argument("--clumped", action="store_true", help="the clumped deal")
    parser.add_argument(
        "--auction", action="store_true", help="bid and raise too; by default only cards are played"
    )
    parser.add_argument(
        "--cards-by",
        type=_player,
        metavar="BOT",
        help="compares the auction alone: this bot plays the cards for both",
    )


def run(options: argparse.Namespace) -> int:
    seed = options.seed or secrets.token_hex(4)
    try:
        with ExitStack() as programs:
            match = _match(options, programs)
            with suppress(KeyboardInterrupt):  # the deals so far still make a result
                for number in trange(options.deals, unit=" deals", disable=None, leave=False):
                    match.play(shuffle(match.rules, f"{seed}-{number}"))
    except (InvalidRules, Unplayable) as fault:
        print(f"ddz arena: {fault}", file=sys.stderr)
        return 2
    if len(match.outcomes) >= 2:
        print(_report(match, options.first, options.second, seed))
    return 0 if len(match.outcomes) == options.deals else 130


def _player(name: str) -> str:
    if name not in (*ADVISERS, RLCARD) and not name.startswith(PIPE):
        raise argparse.ArgumentTypeError(f"{name!r} is no player; use {PLAYERS}")
    return name


def _match(options: argparse.Namespace, programs: ExitStack) -> Match:
    rules = Rules.of(
        options.mode,
        wild=options.wild,
        four_with_two=options.four_with_two,
        loose_wings=options.loose_wings,
        super_double=options.super_double,
        deal=Dealing.CLUMPED if options.clumped else Dealing.EVEN,
    )
    with_auction = options.auction or options.cards_by is not None
    names = (options.first, options.second)
    if RLCARD in (*names, options.cards_by) and rules.wild is not Wild.NONE:
        raise Unplayable("rlcard cannot play with wild cards")
    if RLCARD in (*names, options.cards_by) and rules.mode is Mode.TWO:
        raise Unplayable("rlcard cannot play the two-player game")
    for name in names:
        if name in (RLCARD, HINT) and with_auction:
            raise Unplayable(f"{name} cannot bid; it only plays cards")
    bots = {name: _bot(name, programs) for name in {*names, options.cards_by} - {None}}

    def side(name: str) -> Side:
        card_player = options.cards_by or name
        is_program = name.startswith(PIPE) or card_player.startswith(PIPE)
        return Side(Bot(bots[name].stake, bots[card_player].play), is_program)

    return Match(rules, side(options.first), side(options.second), with_auction)


def _bot(name: str, programs: ExitStack) -> Bot:
    if name in ADVISERS:
        return ADVISERS[name]
    if name.startswith(PIPE):
        program = programs.enter_context(closing(Program(name.removeprefix(PIPE))))
        return Bot(program.stake, program.play)
    try:
        from game.arena import rlcard_agent
    except ModuleNotFoundError as fault:
        raise Unplayable(
            f"{fault.name} is not installed; use `uv run --group training ddz arena`"
        ) from fault
    return Bot(lambda view: None, rlcard_agent.play)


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
        (f"ms a move, {first.partition(':')[0]}", _times(match.first)),
        (f"ms a move, {second.partition(':')[0]}", _times(match.second)),
    ]
    title = f"{first} against {second}: {len(match.outcomes):,} deals both ways, seed {seed}"
    return "\n".join([title, *(f"{label:<19}{value}" for label, value in rows)])


def _interval(value: Estimate, sign: str = "") -> str:
    return f"{value.mean:{sign}.3f} ± {value.margin:.3f} (95%)"


def _times(side: Side) -> str:
    if not side.move_times_s:
        return "no moves"
    ms = sorted(1000 * each for each in side.move_times_s)
    p99, clock = ms[len(ms) * 99 // 100], "elapsed" if side.is_program else "CPU"
    return f"mean {fmean(ms):.2f}, p99 {p99:.2f}, longest {ms[-1]:.2f} ({clock})"
