from enum import StrEnum
from typing import Any, NamedTuple, Self

from game.engine.cards import RANK_NAMES, Cards, Rank
from game.engine.moves import Play, Ranks
from game.engine.readings import stand_ins_of


class Do(StrEnum):
    BID = "bid"
    CALL = "call"
    GRAB = "grab"
    DOUBLE = "double"
    CHALLENGE = "challenge"
    FOLLOW = "follow"
    COUNTER = "counter"
    REVEAL = "reveal"
    PLAY = "play"
    PASS = "pass"
    AUTO = "auto"
    AUTOPLAY = "autoplay"


# These answer no question, so they can come on anyone's turn.
INTERJECTIONS = frozenset({Do.COUNTER, Do.REVEAL, Do.AUTOPLAY})


class Action(NamedTuple):
    """What a seat does. `stand_ins` is a record's `as`: a rank for each wild card in `cards`."""

    seat: int
    do: Do
    cards: Cards = ()
    stand_ins: Ranks = ()
    points: int = 0
    dealt: int = 0
    on: bool = False
    times: int = 2  # of a double

    @classmethod
    def playing(cls, seat: int, play: Play, wild_rank: Rank | None) -> Self:
        return cls(seat, Do.PLAY, play.cards, stand_ins_of(play, wild_rank))

    def as_dict(self) -> dict[str, Any]:
        """Writes the action as a record has it."""
        details: dict[str, Any] = {
            "points": self.points,
            "dealt": self.dealt,
            "times": self.times if self.times != 2 else None,
            "cards": " ".join(self.cards),
            "as": " ".join(RANK_NAMES[rank] for rank in self.stand_ins),
        }
        entry = {"seat": self.seat, "do": self.do.value}
        entry |= {key: value for key, value in details.items() if value}
        return entry | {"on": self.on} if self.do is Do.AUTOPLAY else entry

    @classmethod
    def from_dict(cls, entry: dict[str, Any]) -> Self:
        """Reads back what `as_dict` wrote. It checks nothing."""
        return cls(
            entry["seat"],
            Do(entry["do"]),
            tuple(entry.get("cards", "").split()),
            tuple(RANK_NAMES.index(name) for name in entry.get("as", "").split()),
            entry.get("points", 0),
            entry.get("dealt", 0),
            entry.get("on", False),
            entry.get("times", 2),
        )
