"""Prices each move by what it spends and what it leaves."""

from typing import NamedTuple

from game.bots.cards.from_view import Option, pack
from game.bots.cards.packed import grade_of, rank_in, size
from game.bots.cards.play_count import bombs_in
from game.bots.neural.features import beaters
from game.bots.tactics.enemy import Enemy
from game.bots.tactics.splits import Split, Splitter
from game.engine import View
from game.engine.cards import TWO

PLAY_PRICE = 10  # of each play that is left to make; a rank is 1
WILD_PRICE = 13
BOMB_PRICE = 20  # played or split
HIGH_CARD_PRICE = 3  # a 2 or a joker wins a trick later


class Plan(NamedTuple):
    """An option and the hand that it leaves."""

    option: Option
    left: Split
    is_top: bool  # only a bomb can beat it
    splits_bomb: bool
    price: float  # lower is better

    @property
    def is_bomb(self) -> bool:
        return bool(grade_of(self.option.pattern))

    @property
    def rank(self) -> int:
        return int(rank_in(self.option.pattern))

    @property
    def size(self) -> int:
        return int(size(self.option.cards))

    @property
    def runs_out(self) -> bool:
        """Says whether the seat can expect to keep the lead until its last play."""
        _, plays, weak_plays = self.left
        return self.is_top and (plays <= 1 or (plays <= 4 and weak_plays <= 1))


def plans_for(
    view: View, options: list[Option], enemy: Enemy, *, budget: int
) -> tuple[Split, list[Plan]]:
    """Splits the hand as it is now, and plans each move, the cheapest first.

    Chains that a wild card could complete are dear to find. They are looked for only while the
    options times the cards are within `budget`.
    """
    hand, threat = pack(view.cards, view.wild_rank), enemy.threat
    splitter = Splitter(threat, uses_wild=len(options) * len(view.cards) <= budget)
    bombs, plans = bombs_in(hand), []
    is_beatable = {pattern: beaters(pattern, threat) for pattern in {o.pattern for o in options}}
    for option in options:
        if not (move := option.move):
            continue
        left, is_bomb = splitter.best(hand - option.cards), bool(move.combination.power)
        bombs_lost = bombs and bombs - bombs_in(hand - option.cards)
        price = (
            PLAY_PRICE * left.effort
            + WILD_PRICE * move.wilds
            + BOMB_PRICE * max(bombs_lost, is_bomb)
            + HIGH_CARD_PRICE * (size(option.cards >> 4 * TWO) - move.wilds)
            + rank_in(option.pattern)
            - len(move.ranks) / 2
            + sum(move.ranks) / 100  # the lowest wings
        )
        is_top = is_bomb or not is_beatable[option.pattern]
        plans.append(Plan(option, left, is_top, bool(bombs_lost) and not is_bomb, price))
    plans.sort(key=lambda plan: plan.price)
    return splitter.best(hand), plans
