"""What the other side may hold, as far as one seat can tell."""

from collections.abc import Collection, Iterable
from functools import cached_property
from math import comb

from game.bots.cards.from_view import pack
from game.bots.neural.features import Threat, threat_of
from game.engine import Rules, View
from game.engine.cards import BIG_JOKER, RANK_OF, TWO, WILD_CARD, Card, Rank
from game.engine.combinations import Combination, Kind
from game.engine.moves import Holding, Play
from game.engine.rules import SEATS

BEATEN_ONLY_BY_BOMBS = Combination(Kind.SINGLE, BIG_JOKER, 1)


class Enemy:
    """The other side: hands of `counts` cards, each made of any of `cards`."""

    def __init__(
        self, cards: Collection[Card], counts: Collection[int], rules: Rules, wild_rank: Rank | None
    ) -> None:
        self.cards, self.counts, self._rules, self._wild_rank = cards, counts, rules, wild_rank
        self._verdicts: dict[Combination, bool] = {}

    def can_beat(self, combination: Combination) -> bool:
        if not combination.power and self.may_bomb:
            return True
        if combination not in self._verdicts:
            self._verdicts[combination] = self._has_answer(combination)
        return self._verdicts[combination]

    def chance_of_going_out(self, combination: Combination) -> float:
        """Estimates the chance that a last single or pair, drawn at random, beats this play."""
        size = combination.size
        if combination.power or size > 2 or size not in self.counts:
            return 0
        if size == 1:
            return sum(rank_alone(card) > combination.rank for card in self.cards) / len(self.cards)
        wilds = len(self._holding.wild)
        higher = self._holding.counts[combination.rank + 1 : TWO + 1]
        pairs = sum(comb(count, 2) + count * wilds for count in higher)
        return pairs / comb(len(self.cards), 2)

    @cached_property
    def threat(self) -> Threat:
        return threat_of(pack(self.cards, self._wild_rank), max(self.counts))

    @cached_property
    def _holding(self) -> Holding:
        return Holding(self.cards, self._wild_rank)

    @cached_property
    def may_bomb(self) -> bool:
        return self._has_answer(BEATEN_ONLY_BY_BOMBS)

    def _has_answer(self, combination: Combination) -> bool:
        most = max(self.counts)
        answers = self._holding.moves(self._rules, to_beat=combination, cheapest_wings=True)
        return any(answer.combination.size <= most for answer in answers)


def enemy_of(view: View, remembered: Iterable[Play] | None = None) -> Enemy:
    """Works out the enemy's cards from all that was played, or only from `remembered` plays."""
    landlord = view.landlord
    assert landlord is not None
    plays = (play for _, play in view.plays()) if remembered is None else remembered
    cards = set(view.rules.deck).difference(view.cards, *(play.cards for play in plays))
    if view.seat == landlord:
        counts = [view.counts[seat] for seat in SEATS if seat != landlord]
        return Enemy(cards, counts, view.rules, view.wild_rank)
    seen = cards.intersection(view.hands[landlord] or (view.bottom if remembered is None else ()))
    held = view.counts[landlord]
    return Enemy(seen if len(seen) == held else cards, [held], view.rules, view.wild_rank)


def rank_alone(card: Card) -> Rank:
    """Returns the most that a card is worth as a single."""
    return TWO if card == WILD_CARD else RANK_OF[card]
