"""Bots in small steps from easy to master, so that a rated player always has near equals."""

from functools import partial
from zlib import crc32

from game.bots import master
from game.bots.levels import BOTS, Bot, Level
from game.engine import View


def _half_and_half(weaker: Bot, stronger: Bot) -> Bot:
    """Mixes two bots. The view alone says which of them decides."""

    def decider(view: View) -> Bot:
        return stronger if crc32(f"{view.question} {view.cards}".encode()) % 2 else weaker

    return Bot(lambda view: decider(view).stake(view), lambda view: decider(view).play(view))


def _hazy_master(haze: float) -> Bot:
    return Bot(master.stake, partial(master.play, haze=haze))


# Weakest first, by the names that are stored with a seat.
LADDER: dict[str, Bot] = {
    "easy": BOTS[Level.EASY],
    "keen": _half_and_half(BOTS[Level.EASY], BOTS[Level.NORMAL]),
    "normal": BOTS[Level.NORMAL],
    "skilled": _hazy_master(0.08),
    "master": BOTS[Level.MASTER],
}
# No longer dealt, but a table that was stored with one must play on.
_RETIRED = {"seasoned": _hazy_master(0.11), "expert": _hazy_master(0.05)}


def bot_named(level: str) -> Bot:
    return LADDER.get(level) or _RETIRED[level]
