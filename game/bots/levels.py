from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from game.bots import easy, hints, master, normal
from game.engine import Action, Do, Phase, View


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    MASTER = "master"


class Bot(NamedTuple):
    stake: Callable[[View], Action | None]  # bids, calls and raises; None declines
    play: Callable[[View], Action]

    def decide(self, view: View) -> Action:
        if view.seat is None or view.seat not in view.waiting:
            raise ValueError("A bot answers only for a seat that is being asked.")
        if action := self.stake(view):
            return action
        return self.play(view) if view.phase is Phase.PLAYING else Action(view.seat, Do.PASS)


BOTS = {
    Level.EASY: Bot(easy.stake, easy.play),
    Level.NORMAL: Bot(normal.stake, normal.play),
    Level.MASTER: Bot(master.stake, master.play),
}
HINT = "hint"  # always takes the first hint, and declines every other question
ADVISERS = {str(level): bot for level, bot in BOTS.items()} | {
    HINT: Bot(lambda view: None, hints.first_hint)
}


def decide(view: View, level: Level) -> Action:
    """Returns the bot's answer, always the same for the same view, from any thread.

    It may be a counter or a reveal, which answers nothing: the seat is then asked again.
    """
    return BOTS[level].decide(view)


def guided_move(view: View) -> Action:
    """Makes `normal`'s move for a seat on guided auto-play.

    An `auto` without cards passes unless the seat can go out, and then `normal` never passes.
    """
    return normal.play(view)._replace(do=Do.AUTO)
