"""What the other side may hold, as far as one seat can tell."""

from collections.abc import Collection, Iterable
from functools import cached_property
from math import comb

from game.bots.cards.from_view import pack, seat_of, spare_in
from game.bots.neural.features import Threat, threat_of
from game.engine import View
from game.engine.cards import BIG_JOKER, RANK_OF, TWO, WILD_CARD, Card, Rank
from game.engine.combinations import Combination, Kind
from game.engine.moves import Holding, Play

BEATEN_ONLY_BY_BOMBS = Combination(Kind.SINGLE, BIG_JOKER, 1)


class Enemy:
    """The other side to the viewer: hands of `counts` cards, each made of any of `cards`."""

    def __init__(self, cards: Collection[Card], counts: Collection[int], view: View) -> None:
        self.cards, self.counts = cards, counts
        self._rules, self._wild_rank = view.rules, view.wild_rank
        self._spare = view.conceded if view.seat == view.landlord else 0
        self._viewers_spare = spare_in(view, seat_of(view))
        self._verdicts: dict[Combination, bool] = {}

    def can_beat(self, combination: Combination) -> bool:
        if not combination.power and self.may_bomb:
            return True
        if combination not in self._verdicts:
            self._verdicts[combination] = self._has_answer(combination)
        return self._verdicts[combination]

    def wins_with(self, size: int) -> bool:
        """Says whether a play of that many cards would be an enemy's last."""
        return any(count - self._spare <= size <= count for count in self.counts)

    def chance_of_going_out(self, combination: Combination) -> float:
        """Estimates the chance that a last single or pair, drawn at random, beats this play."""
        size = combination.size
        if combination.power or size > 2 or not self.wins_with(size):
            return 0
        if size not in self.counts:
            return self._chance_of_holding_more_than(combination)
        if size == 1:
            return sum(rank_alone(card) > combination.rank for card in self.cards) / len(self.cards)
        wilds = len(self._holding.wild)
        higher = self._holding.counts[combination.rank + 1 : TWO + 1]
        pairs = sum(comb(count, 2) + count * wilds for count in higher)
        return pairs / comb(len(self.cards), 2)

    @cached_property
    def threat(self) -> Threat:
        return threat_of(pack(self.cards, self._wild_rank), max(self.counts), self._viewers_spare)

    @cached_property
    def _holding(self) -> Holding:
        return Holding(self.cards, self._wild_rank)

    @cached_property
    def may_bomb(self) -> bool:
        return self._has_answer(BEATEN_ONLY_BY_BOMBS)

    def _chance_of_holding_more_than(self, combination: Combination) -> float:
        """Works out the chance of a higher single or pair, in a hand with cards to spare."""
        (held,) = self.counts
        ways = [1] + [0] * held  # by number of cards, to hold no such thing
        for rank, count in enumerate(self._holding.counts):
            most = combination.size - 1 if rank > combination.rank else count
            ways = [
                sum(
                    ways[cards - copies] * comb(count, copies)
                    for copies in range(min(most, cards) + 1)
                )
                for cards in range(held + 1)
            ]
        return 1 - ways[held] / comb(len(self.cards), held)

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
        counts = [view.counts[seat] for seat in view.rules.seats if seat != landlord]
        return Enemy(cards, counts, view)
    seen = cards.intersection(view.hands[landlord] or (view.bottom if remembered is None else ()))
    held = view.counts[landlord]
    return Enemy(seen if len(seen) == held else cards, [held], view)


def rank_alone(card: Card) -> Rank:
    """Returns the most that a card is worth as a single."""
    return TWO if card == WILD_CARD else RANK_OF[card]
