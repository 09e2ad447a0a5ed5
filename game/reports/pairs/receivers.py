"""Finds the accounts that gain from newcomers more than honest play explains."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.hands.newcomers import Result, Spell

MANY_ACCOUNTS = 5
FAR_BEYOND = 3  # times the most coins that skill and luck explain
SPARE = 0.5  # stakes a hand: over a month luck evens out, and the best must not stand out


@dataclass
class Receiver:
    """One player's hands with newcomers, as the boards have judged them, and all together."""

    player_id: int
    hand_ids: list[int] = field(default_factory=list)
    opponent_ids: set[int] = field(default_factory=set)
    spells: list[Spell] = field(default_factory=list)
    total: Spell = field(default_factory=Spell)

    def add(self, hand_id: int, result: Result, opponent_ids: Iterable[int]) -> None:
        """Take in a hand. They must come in the order of time."""
        if not self.spells or self.spells[-1].is_over(result.at):
            self.spells.append(Spell())
        self.spells[-1] = self.spells[-1].plus(result)
        self.total = self.total.plus(result)
        self.hand_ids.append(hand_id)
        self.opponent_ids.update(opponent_ids)

    @property
    def uncounted_coins(self) -> int:
        return sum(spell.uncounted.coins for spell in self.spells)

    @property
    def is_listed(self) -> bool:
        """Whether one day stands out, or the days add up to too much from many accounts."""
        if any(s.is_funnel or s.coins > FAR_BEYOND * s.most_unsuspected for s in self.spells):
            return True
        most_coins = self.total.most_unsuspected + SPARE * self.total.stakes
        return len(self.opponent_ids) >= MANY_ACCOUNTS and self.total.coins > most_coins
