"""Plays two bots against each other, each deal from both sides, and prints how the first did."""

import argparse
import json
import secrets
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import fmean

from tqdm import trange

from game.arena.match import Estimate, Match, Side, Unplayable, estimate
from game.arena.players import naming
from game.arena.players.naming import PLAYERS, Player, player_name
from game.arena.players.outsider import Outsider
from game.bots.arguments import at_least
from game.bots.levels import Bot
from game.engine import InvalidRules, Rules, View, shuffle
from game.engine.rules import Dealing, Mode, Wild
from game.records.record import Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=player_name, metavar="A", help=PLAYERS)
    parser.add_argument("second", type=player_name, metavar="B", help="the opponent")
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
        type=player_name,
        metavar="BOT",
        help="compares the auction alone: this bot plays the cards for both",
    )
    parser.add_argument("--save", metavar="FILE", help="writes every game's record to a new file")
    parser.add_argument(
        "--move-seconds",
        type=at_least(1),
        default=Outsider.move_s,
        metavar="N",
        help="how long a stdio: or botzone: program may think; default: %(default)d",
    )


def run(options: argparse.Namespace) -> int:
    seed = options.seed or secrets.token_hex(4)
    named = {"A": options.first, "B": options.second, "cards": options.cards_by}
    names = {role: name for role, name in named.items() if name}
    try:
        rules = _rules(options, list(names.values()))
        with ExitStack() as programs:
            players = {role: naming.open_player(name, programs) for role, name in names.items()}
            match = _match(rules, options, players)
            match.save = _saver(options.save, programs) if options.save else None
            with suppress(KeyboardInterrupt):  # the deals so far still make a result
                for number in trange(options.deals, unit=" deals", disable=None, leave=False):
                    match.play(shuffle(match.rules, f"{seed}-{number}"))
    except (InvalidRules, Unplayable) as fault:
        print(f"ddz arena: {fault}", file=sys.stderr)
        return 2
    if len(match.outcomes) >= 2:
        print(_report(match, options.first, options.second, seed))
    if (rules.four_with_two, rules.loose_wings) != (options.four_with_two, options.loose_wings):
        print("Played with four_with_two and loose_wings, as Botzone and DouZero do.")
    for role, player in players.items():
        for line in player.outsider.report() if player.outsider else ():
            print(f"{role}: {line}")
    return 0 if len(match.outcomes) == options.deals else 130


def _rules(options: argparse.Namespace, names: list[str]) -> Rules:
    is_loose = any(naming.kind_of(name) in naming.WITH_LOOSE_RULES for name in names)
    rules = Rules.of(
        options.mode,
        wild=options.wild,
        four_with_two=options.four_with_two or is_loose,
        loose_wings=options.loose_wings or is_loose,
        super_double=options.super_double,
        deal=Dealing.CLUMPED if options.clumped else Dealing.EVEN,
    )
    for name in names:
        if why := naming.why_not(name, rules):
            raise Unplayable(why)
    for name in (options.first, options.second):
        if name in naming.CANNOT_BID and (options.auction or options.cards_by):
            raise Unplayable(f"{name} cannot bid; it only plays cards")
    return rules


def _match(rules: Rules, options: argparse.Namespace, players: dict[str, Player]) -> Match:
    def side(bidder: Player) -> Side:
        card_player = players.get("cards", bidder)
        outsiders = {bidder.outsider, card_player.outsider} - {None}

        def finish(view: View) -> None:
            for outsider in filter(None, outsiders):
                outsider.finish(view)

        is_program = bidder.is_program or card_player.is_program
        bot = Bot(bidder.bot.stake, card_player.bot.play)
        return Side(bot, is_program, finish if outsiders else None)

    for player in players.values():
        if player.outsider:
            player.outsider.move_s = options.move_seconds
    with_auction = options.auction or "cards" in players
    return Match(rules, side(players["A"]), side(players["B"]), with_auction)


def _saver(name: str, programs: ExitStack) -> Callable[[Record], None]:
    def refuse(fault: OSError) -> Unplayable:
        return Unplayable(f"cannot write {name}: {fault.strerror}")

    try:
        file = (path := Path(name).expanduser()).open("xb", buffering=0)
    except OSError as fault:
        raise refuse(fault) from None

    @programs.callback
    def close() -> None:
        with file:
            is_empty = not file.tell()
        if is_empty:  # or the next try would be refused the name
            path.unlink(missing_ok=True)

    def save(record: Record) -> None:
        try:
            file.write(f"{json.dumps(record.as_dict())}\n".encode())
        except OSError as fault:
            raise refuse(fault) from None

    return save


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
