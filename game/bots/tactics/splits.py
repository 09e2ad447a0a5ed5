"""The fewest plays that a hand takes, keeping its bombs whole and using a wild card if it pays."""

from functools import lru_cache
from typing import NamedTuple

from game.bots.cards.packed import (
    CHAIN_RANKS,
    CHAINABLE,
    NATURALS,
    ONE_WILD,
    SHORTEST_CHAIN,
    at_least,
    count_of,
    wilds_in,
)
from game.bots.neural.features import Threat, split_cost


class Split(NamedTuple):
    effort: int  # the plays, and one more for a wild card that a chain takes
    plays: int
    weak_plays: int  # singles, pairs and trios that the enemy may outrank


class Splitter:
    """Finds best splits and remembers them, since a hand's moves leave much the same cards."""

    def __init__(self, threat: Threat, *, uses_wild: bool) -> None:
        self._threat, self._uses_wild = threat, uses_wild
        self._known: dict[int, Split] = {}

    def best(self, hand: int) -> Split:
        # With more than one wild card almost any cards make a chain, and the search is slow.
        return self._best(hand & NATURALS | ONE_WILD * (self._uses_wild and hand > NATURALS))

    def _best(self, hand: int) -> Split:
        if best := self._known.get(hand):
            return best
        plays, weak_plays = divmod(split_cost(hand & NATURALS, 0, self._threat), 16)
        found = (plays, plays, weak_plays)
        free = CHAINABLE & ~at_least(hand, 4)
        singles, pairs = at_least(hand, 1) & free, at_least(hand, 2) & free
        has_wild = hand > NATURALS
        straights = _chains(1, singles, (CHAINABLE ^ singles) * has_wild)
        for chain in straights + _chains(2, pairs, (singles ^ pairs) * has_wild):
            effort, plays, weak_plays = self._best(hand - chain)
            found = min(found, (effort + 1 + (chain > NATURALS), plays + 1, weak_plays))
        best = self._known[hand] = Split(*found)
        return best


@lru_cache(maxsize=4096)
def _chains(width: int, whole: int, one_short: int) -> tuple[int, ...]:
    """Lists the cards of each chain through ranks flagged `whole`, and at most one `one_short`."""
    found = []
    for lowest in range(CHAIN_RANKS):
        chain = 0
        for rank in range(lowest, CHAIN_RANKS):
            if count_of(whole, rank):
                chain += width << 4 * rank
            elif count_of(one_short, rank) and not wilds_in(chain):
                chain += (width - 1 << 4 * rank) + ONE_WILD
            else:
                break
            if rank - lowest + 1 >= SHORTEST_CHAIN[width]:
                found.append(chain)
    return tuple(found)
