"""From a name on the command line to a player, and which rules each can play."""

import argparse
from contextlib import ExitStack, closing
from typing import NamedTuple

from game.arena.match import Unplayable
from game.arena.players.botzone import Botzone
from game.arena.players.child import ending_on_signals
from game.arena.players.outsider import Outsider
from game.arena.players.stdio import Stdio
from game.arena.program import Program
from game.bots import master
from game.bots.levels import ADVISERS, HINT, Bot
from game.engine import Rules
from game.engine.rules import Mode, Wild

RLCARD, PIPE, STDIO, BOTZONE, DOUZERO = "rlcard", "pipe:", "stdio:", "botzone:", "douzero:"
PLAYERS = (
    f"{', '.join(ADVISERS)}, {RLCARD}, "
    f"{STDIO}COMMAND, {BOTZONE}COMMAND, {DOUZERO}FOLDER or {PIPE}COMMAND"
)
CANNOT_BID = (RLCARD, HINT)
WITH_LOOSE_RULES = (BOTZONE, DOUZERO)  # these know only four_with_two and loose_wings


class Player(NamedTuple):
    bot: Bot
    is_program: bool = False  # it runs in another process
    outsider: Outsider | None = None


def player_name(name: str) -> str:
    """Checks a name, as an argparse type."""
    if kind_of(name) not in (*ADVISERS, RLCARD, PIPE, STDIO, BOTZONE, DOUZERO):
        raise argparse.ArgumentTypeError(f"{name!r} is no player; use {PLAYERS}")
    return name


def kind_of(name: str) -> str:
    return "".join(name.partition(":")[:2])


def why_not(name: str, rules: Rules) -> str | None:
    """Says why this player cannot play by these rules, if so."""
    kind = kind_of(name)
    if kind in (RLCARD, *WITH_LOOSE_RULES):
        if rules.wild is not Wild.NONE:
            return f"{kind} cannot play with wild cards"
        if rules.mode is Mode.TWO:
            return f"{kind} cannot play the two-player game"
    if kind == BOTZONE and rules.mode is Mode.HAPPY:
        return f"{kind} cannot play by happy rules"
    if kind in WITH_LOOSE_RULES and not (rules.four_with_two and rules.loose_wings):
        return f"{kind} plays only with four_with_two and loose_wings"
    return None


def open_player(name: str, programs: ExitStack) -> Player:
    """Starts a player, whose processes end with `programs`. May raise Unplayable."""
    kind, argument = kind_of(name), name.partition(":")[2]
    if kind in ADVISERS:
        return Player(ADVISERS[kind])
    if kind == PIPE:
        program = programs.enter_context(closing(Program(argument)))
        return Player(Bot(program.stake, program.play), is_program=True)
    if kind in (STDIO, BOTZONE):
        programs.enter_context(ending_on_signals())
        outsider = Stdio(argument) if kind == STDIO else Botzone(argument)
        programs.callback(outsider.close)
        return Player(outsider.bot, is_program=True, outsider=outsider)
    return Player(_rlcard() if kind == RLCARD else _douzero(argument))


def _rlcard() -> Bot:
    try:
        from game.arena import rlcard_agent
    except ModuleNotFoundError as fault:
        raise Unplayable(
            f"{fault.name} is not installed; use `uv run --group training ddz …`"
        ) from fault
    return Bot(lambda view: None, rlcard_agent.play)


def _douzero(folder: str) -> Bot:
    try:
        from game.arena.players import douzero

        agents = douzero.load_agents(folder)
    except ModuleNotFoundError as fault:
        raise Unplayable(
            f"{fault.name} is not installed; use `uv run --extra douzero ddz …`"
        ) from fault
    return Bot(master.stake, douzero.DouZero(agents).play)
