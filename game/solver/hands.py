"""All that one player's cards can shrink to, and the moves from each such hand.

The engine lists the moves once, for the whole hand. Whether some natural cards are a combination
does not depend on the rest, so a smaller hand has just those of them that it still holds.
Cards are one integer, with four bits for each rank; a set of moves has one bit for each.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.cards import BIG_JOKER, Rank
from game.engine.combinations import SHAPES, Combination, Kind
from game.engine.moves import Move, Ranks

LEAD = 0  # the number of no combination: there is nothing to beat
_ALWAYS = -1
_NODES_FOR_A_HAND = 8  # it takes as much memory as so many positions
_RANKS = range(BIG_JOKER + 1)
_CHAINS = (Kind.STRAIGHT, Kind.PAIR_CHAIN, Kind.TRIO_CHAIN, Kind.ROCKET)
_BODY_SIZES = {(shape.kind, shape.size): shape.width * shape.length for shape in SHAPES}

# The hand that is left; the number of the combination; and the ranks of which the other player
# must hold one, or the move is the same as a lower one.
Option = tuple["Hand", int, int]


class Hand:
    __slots__ = (
        "beats",
        "cards",
        "fewest_plays",
        "key",
        "legal",
        "lengths",
        "options",
        "side",
        "wins",
    )

    def __init__(self, side: "Side", cards: int, legal: int, key: int) -> None:
        self.side, self.cards, self.legal, self.key = side, cards, legal, key
        self.beats = 0  # a bit for each combination that it can answer; filled in by the side
        self.fewest_plays = 0
        self.options: dict[int, tuple[Option, ...]] = {}  # by the combination to beat
        # What the search has found with this hand to move, by the other's key plus that number.
        self.wins: dict[int, bool] = {}
        self.lengths: dict[int, tuple[int, int]] = {}


class _Move(NamedTuple):
    cards: int
    number: int  # of its combination
    rank: Rank
    ranks: Ranks  # each once
    wings: Ranks


class Side:
    def __init__(
        self, moves: list[Move], numbers: dict[Combination, int], spend: Callable[[int], None]
    ) -> None:
        self._spend, self._keys = spend, len(numbers) + 1  # `spend` hears of each node stored
        self._hands: dict[int, Hand] = {}
        self._moves = [_described(move, numbers) for move in moves]
        self._indexes = {move.cards: index for index, move in enumerate(self._moves)}
        self._fitting = [[0] * 5 for _ in _RANKS]  # the moves that need no more of a rank than that
        self._chains: list[tuple[int, int]] = []
        by_combination: dict[Combination, int] = {}
        for index, move in enumerate(moves):
            bit, cards = 1 << index, self._moves[index].cards
            by_combination[move.combination] = by_combination.get(move.combination, 0) | bit
            for rank in set(move.ranks):
                for count in range(cards >> 4 * rank & 15):
                    self._fitting[rank][count] |= bit
            if move.combination.kind in _CHAINS:
                self._chains.append((bit, cards))
        self._every = (1 << len(moves)) - 1
        self._fitting = [[self._every ^ too_big for too_big in row] for row in self._fitting]
        self._answers = [self._every] + [
            sum(bits for mine, bits in by_combination.items() if mine.beats(theirs))
            for theirs in numbers
        ]
        self._answerable = [(1 << n, bits) for n, bits in enumerate(self._answers) if bits]

    def hand(self, cards: int) -> Hand:
        if (hand := self._hands.get(cards)) is None:
            legal = self._every
            for rank, fitting in enumerate(self._fitting):
                legal &= fitting[cards >> 4 * rank & 15]
            hand = self._new_hand(cards, legal)
        return hand

    def options(self, hand: Hand, to_beat: int) -> tuple[Option, ...]:
        """Lists the moves worth trying, likeliest first. One of them is as good as any other."""
        twins, ranked = self._twins(hand), []
        for move in self._among(hand.legal & self._answers[to_beat]):
            if twins and any(_wastes(hand, move, wing, twins.get(wing)) for wing in move.wings):
                continue
            twin, between = twins.get(move.rank), _ALWAYS
            if twin is not None and twin not in move.ranks and self._serves(twin, move, to_beat):
                between = (1 << 4 * move.rank + 4) - (1 << 4 * twin)
            rest = self._after(hand, move)
            ranked.append((rest.fewest_plays, move.rank, (rest, move.number, between)))
        if to_beat:
            ranked.append((hand.fewest_plays, len(_RANKS), (hand, LEAD, _ALWAYS)))
        ranked.sort(key=lambda each: each[:2])
        self._spend(len(ranked) + 1)
        hand.options[to_beat] = options = tuple(each[2] for each in ranked)
        return options

    def _serves(self, twin: Rank, move: _Move, to_beat: int) -> bool:
        """Says whether the same move on the twin's rank would beat that combination too."""
        count = move.cards >> 4 * move.rank & 15
        lower = move.cards - (count << 4 * move.rank) + (count << 4 * twin)
        return bool(self._answers[to_beat] >> self._indexes[lower] & 1)

    def _twins(self, hand: Hand) -> dict[Rank, Rank]:
        """Maps each rank that is in no chain to the next lower such rank with as many cards."""
        chained = 0
        for bit, cards in self._chains:
            if hand.legal & bit:
                chained |= cards
        twins, last_with = {}, dict[int, Rank]()
        for rank in _RANKS:
            if (count := hand.cards >> 4 * rank & 15) and not chained >> 4 * rank & 15:
                if count in last_with:
                    twins[rank] = last_with[count]
                last_with[count] = rank
        return twins

    def _after(self, hand: Hand, move: _Move) -> Hand:
        cards = hand.cards - move.cards
        if (rest := self._hands.get(cards)) is None:
            legal = hand.legal
            for rank in move.ranks:
                legal &= self._fitting[rank][cards >> 4 * rank & 15]
            rest = self._new_hand(cards, legal)
        return rest

    def _new_hand(self, cards: int, legal: int) -> Hand:
        self._spend(_NODES_FOR_A_HAND + legal.bit_length() // 1000)
        hand = self._hands[cards] = Hand(self, cards, legal, len(self._hands) * self._keys)
        if cards:
            hand.beats = sum([bit for bit, answers in self._answerable if legal & answers])
            # Some play must take a card of the lowest rank, and it may as well be the first.
            lowest = ((cards & -cards).bit_length() - 1) // 4
            firsts = self._among(legal & ~self._fitting[lowest][0])
            hand.fewest_plays = 1 + min([self._after(hand, move).fewest_plays for move in firsts])
        return hand

    def _among(self, bits: int) -> Iterator[_Move]:
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            yield self._moves[index]


def packed(ranks: Ranks) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def _described(move: Move, numbers: dict[Combination, int]) -> _Move:
    kind, rank, size, _ = move.combination
    wings = tuple(set(move.ranks[_BODY_SIZES.get((kind, size), size) :]))
    return _Move(packed(move.ranks), numbers[move.combination], rank, tuple(set(move.ranks)), wings)


def _wastes(hand: Hand, move: _Move, wing: Rank, twin: Rank | None) -> bool:
    """Says whether a move gives away a whole rank as a wing, where the lower twin would do."""
    is_whole = not (hand.cards - move.cards) >> 4 * wing & 15
    return is_whole and twin is not None and twin not in move.ranks
