"""Three signs that two players may be working together. docs/reports.md has the method."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

Key = tuple[int, int]  # two players, the lower number first
Spell = tuple[object, int]  # a place, and a quarter of an hour

SPELL_S = 15 * 60
LEAST_HANDS = 3  # together, for any sign
LEAST_MEETINGS = 5
RAREST_CHANCE = 0.001  # of so many meetings
SKILL = 0.25  # the share of the coins between two that the better player may fairly keep
LEAST_EXCESS = 2.5  # beyond that share, in standard deviations
HOUSEHOLD = 4  # more players than this at one address are an office, a club or a carrier


class Seat(NamedTuple):
    player: int
    is_landlord: bool
    coins: int  # won or lost


class Played(NamedTuple):
    """A finished hand, at a table where the site chose the company."""

    id: int
    place: object  # only those who wait at the same place can be seated together
    at_s: float
    people: tuple[Seat, ...]


@dataclass
class Pair:
    key: Key
    meetings: int  # a run of hands together is one
    expected_meetings: float
    hand_ids: list[int] = field(default_factory=list)
    payments: list[int] = field(default_factory=list)  # from the first to the second, or back
    from_others: int = 0  # the coins that the two have won between them
    crowd: int = 0  # the fewest players at an address that the two shared

    @property
    def passed(self) -> int:
        return sum(self.payments)

    @property
    def meets_often(self) -> bool:
        is_many = self.meetings >= LEAST_MEETINGS
        return is_many and _chance_of(self.meetings, self.expected_meetings) < RAREST_CHANCE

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
        return self.meets_often + self.shares_an_address + self.passes_coins


class Survey:
    """Everybody's hands, in the order of time. A pair is worked out only when it is asked for."""

    def __init__(self, hands: Iterable[Played], gatherings: Iterable[Collection[int]]) -> None:
        self.together: dict[Key, list[Played]] = defaultdict(list)
        self._company = _Company()
        self._crowds_of: dict[int, list[Collection[int]]] = defaultdict(list)
        for hand in hands:
            keys = list(combinations(sorted([seat.player for seat in hand.people]), 2))
            self._company.note(hand, keys)
            for key in keys:
                self.together[key].append(hand)
        for crowd in gatherings:
            for player in crowd:
                self._crowds_of[player].append(crowd)

    def pair(self, key: Key) -> Pair:
        crowds = [len(crowd) for crowd in self._crowds_of[key[0]] if key[1] in crowd]
        pair = Pair(key, self._company.meetings[key], self._company.expected(key))
        pair.crowd = min(crowds, default=0)
        for hand in self.together.get(key, ()):
            one, other = sorted(seat for seat in hand.people if seat.player in key)
            pair.hand_ids.append(hand.id)
            pair.from_others += one.coins + other.coins
            if one.is_landlord != other.is_landlord and one.coins:
                pair.payments.append(other.coins if one.is_landlord else -one.coins)
        return pair

    def listed(self) -> list[Pair]:
        """Those with a sign. Coins come first, since families and friends show the other two."""
        familiar = (key for key, hands in self.together.items() if len(hands) >= LEAST_HANDS)
        return sorted(
            (pair for pair in map(self.pair, familiar) if pair.signs),
            key=lambda pair: (-pair.passes_coins, -pair.signs, -abs(pair.passed), pair.key),
        )


class _Company:
    """Who came to sit with whom, and who else was being seated there at about that time."""

    def __init__(self) -> None:
        self.meetings: Counter[Key] = Counter()
        self._last_hand: dict[int, Played] = {}
        self._seated: dict[Spell, set[int]] = defaultdict(set)
        self._met: dict[int, Counter[Spell]] = defaultdict(Counter)
        self._met_while_together: Counter[tuple[Key, Spell]] = Counter()

    def note(self, hand: Played, keys: list[Key]) -> None:
        """Two meet when they come together for a hand, rather than stay together."""
        spell = (hand.place, int(hand.at_s // SPELL_S))
        new = [key for key in keys if not self._have_stayed(key, hand)]
        for key in keys:
            if key in new:
                self.meetings[key] += 1
                self._seated[spell].update(key)
                self._met[key[0]][spell] += 1
                self._met[key[1]][spell] += 1
            elif new:
                self._met_while_together[key, spell] += len(new)
        for seat in hand.people:
            self._last_hand[seat.player] = hand

    def expected(self, key: Key) -> float:
        """If whoever joined either, while they were apart, was any of those seated in the spell."""
        firsts, seconds = self._met[key[0]], self._met[key[1]]
        return sum(
            (firsts[spell] + seconds[spell] - self._met_while_together[key, spell])
            / (2 * (len(self._seated[spell]) - 1))
            for spell in firsts.keys() & seconds.keys()
        )

    def _have_stayed(self, key: Key, hand: Played) -> bool:
        last, others_last = map(self._last_hand.get, key)
        return last is not None and last is others_last and hand.at_s - last.at_s < SPELL_S


def _chance_of(count: int, mean: float) -> float:
    """Of at least so many, by Poisson's law; a little too high, by a geometric bound."""
    if count <= mean:
        return 1
    return exp(count * log(mean) - mean - lgamma(count + 1)) / (1 - mean / (count + 1))
