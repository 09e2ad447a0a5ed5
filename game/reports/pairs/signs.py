"""Two signs that two players may be working together. docs/admin.md has the method."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt
from typing import NamedTuple

Key = tuple[int, int]  # two players, the lower number first

LEAST_HANDS = 3  # together, for any sign
SKILL = 0.25  # the share of the coins between two that the better player may fairly keep
LEAST_EXCESS = 2.5  # beyond that share, in standard deviations
HOUSEHOLD = 4  # more players than this at one address are an office, a club or a carrier


class Participant(NamedTuple):
    player: int
    is_landlord: bool
    coins: int  # won or lost


class Played(NamedTuple):
    """A finished hand, at a table where the site chose the company."""

    id: int
    people: tuple[Participant, ...]


@dataclass
class Pair:
    key: Key
    hand_ids: list[int] = field(default_factory=list)
    payments: list[int] = field(default_factory=list)  # from the first to the second, or back
    from_others: int = 0  # the coins that the two have won between them
    crowd: int = 0  # the fewest players at an address that the two shared

    @property
    def passed(self) -> int:
        return sum(self.payments)

    @property
    def shares_an_address(self) -> bool:
        return 0 < self.crowd <= HOUSEHOLD and len(self.hand_ids) >= LEAST_HANDS

    @property
    def passes_coins(self) -> bool:
        # Measured by the payments' own sizes, so that one huge hand proves nothing.
        excess = abs(self.passed) - SKILL * sum(map(abs, self.payments))
        spread = sqrt((1 - SKILL**2) * sum(coins**2 for coins in self.payments))
        return excess > LEAST_EXCESS * spread

    @property
    def signs(self) -> int:
        return self.shares_an_address + self.passes_coins


class Survey:
    """Everybody's hands, in the order of time. A pair is worked out only when it is asked for."""

    def __init__(self, hands: Iterable[Played], gatherings: Iterable[Collection[int]]) -> None:
        self.together: dict[Key, list[Played]] = defaultdict(list)
        self._crowds_of: dict[int, list[Collection[int]]] = defaultdict(list)
        for hand in hands:
            for key in combinations(sorted([seat.player for seat in hand.people]), 2):
                self.together[key].append(hand)
        for crowd in gatherings:
            for player in crowd:
                self._crowds_of[player].append(crowd)

    def pair(self, key: Key) -> Pair:
        crowds = [len(crowd) for crowd in self._crowds_of[key[0]] if key[1] in crowd]
        pair = Pair(key, crowd=min(crowds, default=0))
        for hand in self.together.get(key, ()):
            one, other = sorted(seat for seat in hand.people if seat.player in key)
            pair.hand_ids.append(hand.id)
            pair.from_others += one.coins + other.coins
            if one.is_landlord != other.is_landlord and one.coins:
                pair.payments.append(other.coins if one.is_landlord else -one.coins)
        return pair

    def listed(self) -> list[Pair]:
        """List the pairs with a sign. Coins come first, since friends too share addresses."""
        familiar = (key for key, hands in self.together.items() if len(hands) >= LEAST_HANDS)
        return sorted(
            (pair for pair in map(self.pair, familiar) if pair.signs),
            key=lambda pair: (-pair.passes_coins, -pair.signs, -abs(pair.passed), pair.key),
        )
