"""Cards and combinations as integers, without suits.

A set of cards holds one count in each four bits: ranks 0 to 14, then the wild cards. *Flags* are
such a set with every count 0 or 1. The functions here have no branches, so the same code runs on
an int, on a NumPy array of them, and compiled for training.
"""

from typing import Any, TypeAlias

Ints: TypeAlias = Any  # an int, or a NumPy array of int64

RANKS = 15
CHAIN_RANKS = 12  # 3 to A
SUITED_RANKS = 13  # 3 to 2
WILD_SHIFT = 4 * RANKS
ONE_WILD = 1 << WILD_SHIFT
NATURALS = ONE_WILD - 1
EVERY_RANK = NATURALS // 15
CHAINABLE = EVERY_RANK >> 4 * (RANKS - CHAIN_RANKS)
JOKERS = 0x11 << 4 * SUITED_RANKS
SHORTEST_CHAIN = (0, 5, 3, 2)  # by width

PASS = 0  # the pattern of no cards
PLAIN, SOFT_BOMB, NATURAL_BOMB, WILD_BOMB, ROCKET = range(5)  # grades

_BORROW = 8 * EVERY_RANK
_LOW_HALVES = 0x0F0F0F0F0F0F0F0F
_EVERY_BYTE = 0x0101010101010101


def count_of(cards: Ints, rank: Ints) -> Ints:
    return cards >> 4 * rank & 15


def wilds_in(cards: Ints) -> Ints:
    return cards >> WILD_SHIFT


def size(cards: Ints) -> Ints:
    by_byte = (cards & _LOW_HALVES) + (cards >> 4 & _LOW_HALVES)
    return by_byte * _EVERY_BYTE >> 56 & 63


def tally(flags: Ints) -> Ints:
    return flags * EVERY_RANK >> 56 & 15


def at_least(cards: Ints, copies: Ints) -> Ints:
    """Flags the ranks of which there are that many natural cards."""
    return (cards & NATURALS) + (8 - copies) * EVERY_RANK >> 3 & EVERY_RANK


def exactly(cards: Ints, copies: int) -> Ints:
    return at_least(cards, copies) ^ at_least(cards, copies + 1)


def holds(cards: Ints, part: Ints) -> Ints:
    """Says whether every natural card of `part` is among `cards`."""
    return ((cards & NATURALS | _BORROW) - (part & NATURALS)) & _BORROW == _BORROW


def without(cards: Ints, part: Ints) -> Ints:
    """Returns the natural cards left when those of `part` that are there have been taken."""
    difference = (cards & NATURALS | _BORROW) - (part & NATURALS)
    return difference & (difference >> 3 & EVERY_RANK) * 7


def run_of(rank: Ints, length: Ints) -> Ints:
    """Flags `length` ranks from `rank` up."""
    return EVERY_RANK >> 4 * (RANKS - length) << 4 * rank


def outranked_by(flags: Ints) -> Ints:
    """Flags every rank below the highest of `flags`."""
    below = flags >> 4
    below = below | below >> 4
    below = below | below >> 8
    below = below | below >> 16
    return below | below >> 32


def least(first: Ints, second: Ints) -> Ints:
    return first - (first - second) * (first > second)


def pattern_of(rank: int, length: int, width: int, wing: int, grade: int) -> int:
    """Packs a combination: `length` ranks from `rank` up, `width` cards of each, `wing` a wing."""
    return rank | length << 4 | width << 8 | wing << 12 | grade << 16


def rank_in(pattern: Ints) -> Ints:
    return pattern & 15


def length_of(pattern: Ints) -> Ints:
    return pattern >> 4 & 15


def width_of(pattern: Ints) -> Ints:
    return pattern >> 8 & 15


def wing_of(pattern: Ints) -> Ints:
    return pattern >> 12 & 15


def grade_of(pattern: Ints) -> Ints:
    return pattern >> 16


def cards_in(pattern: Ints) -> Ints:
    width = width_of(pattern)
    return length_of(pattern) * (width + wing_of(pattern) * (1 + (width == 4)))
