"""The kinds of combination, their shapes, and which beats which."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from game.engine.cards import BIG_JOKER, Rank

LARGEST_PLAY = 20


class Kind(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SINGLE = "trio_single"
    TRIO_PAIR = "trio_pair"
    STRAIGHT = "straight"
    PAIR_CHAIN = "pair_chain"
    TRIO_CHAIN = "trio_chain"
    AEROPLANE_SINGLES = "aeroplane_singles"
    AEROPLANE_PAIRS = "aeroplane_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"


class Power(IntEnum):
    """How strong a kind of bomb is. A higher power beats any lower one; PLAIN is no bomb."""

    PLAIN = 0
    SOFT_BOMB = 1
    BOMB = 2
    FOUR_WILDS = 3
    ROCKET = 4


class Combination(NamedTuple):
    """All that matters about a play for beating it. `rank` is the top of its body."""

    kind: Kind
    rank: Rank
    size: int
    power: Power = Power.PLAIN

    def beats(self, other: "Combination") -> bool:
        if self.power != other.power:
            return self.power > other.power
        return self.kind is other.kind and self.size == other.size and self.rank > other.rank


ROCKET = Combination(Kind.ROCKET, BIG_JOKER, 2, Power.ROCKET)
FOURS_WITH_TWO = (Kind.FOUR_SINGLES, Kind.FOUR_PAIRS)


class Shape(NamedTuple):
    """A body of `length` consecutive ranks, `width` cards of each, and perhaps wings."""

    kind: Kind
    width: int
    length: int = 1
    wings: int = 0
    wing_width: int = 0

    @property
    def size(self) -> int:
        return self.width * self.length + self.wings * self.wing_width


SHAPES = tuple(
    shape
    for shape in (
        Shape(Kind.SINGLE, 1),
        Shape(Kind.PAIR, 2),
        Shape(Kind.TRIO, 3),
        Shape(Kind.BOMB, 4),
        Shape(Kind.TRIO_SINGLE, 3, wings=1, wing_width=1),
        Shape(Kind.TRIO_PAIR, 3, wings=1, wing_width=2),
        Shape(Kind.FOUR_SINGLES, 4, wings=2, wing_width=1),
        Shape(Kind.FOUR_PAIRS, 4, wings=2, wing_width=2),
        *(Shape(Kind.STRAIGHT, 1, n) for n in range(5, 13)),
        *(Shape(Kind.PAIR_CHAIN, 2, n) for n in range(3, 13)),
        *(Shape(Kind.TRIO_CHAIN, 3, n) for n in range(2, 13)),
        *(Shape(Kind.AEROPLANE_SINGLES, 3, n, wings=n, wing_width=1) for n in range(2, 13)),
        *(Shape(Kind.AEROPLANE_PAIRS, 3, n, wings=n, wing_width=2) for n in range(2, 13)),
    )
    if shape.size <= LARGEST_PLAY
)
