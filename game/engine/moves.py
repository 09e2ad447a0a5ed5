"""Finds the combinations in a set of cards. Commands, buttons, hints and bots all ask here."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

from game.engine.cards import (
    ACE,
    BIG_JOKER,
    RANK_OF,
    SMALL_JOKER,
    TWO,
    WILD_CARD,
    Card,
    Cards,
    Rank,
    low_to_high,
)
from game.engine.combinations import (
    FOURS_WITH_TWO,
    ROCKET,
    SHAPES,
    Combination,
    Kind,
    Power,
    Shape,
)

Ranks = tuple[Rank, ...]
_ALL_RANKS = range(BIG_JOKER + 1)


class Move(NamedTuple):
    """A combination as ranks, body first, and how many wild cards it takes to make it."""

    combination: Combination
    ranks: Ranks
    wilds: int = 0


class Play(NamedTuple):
    """Real cards, body first, and the rank that each counts as."""

    combination: Combination
    cards: Cards
    ranks: Ranks


class Holding:
    """Some cards, sorted into natural ones by rank and wild ones."""

    __slots__ = ("counts", "natural", "wild", "wild_rank")

    def __init__(self, cards: Iterable[Card], wild_rank: Rank | None = None) -> None:
        self.wild_rank = wild_rank
        self.wild: list[Card] = []
        self.natural: list[list[Card]] = [[] for _ in _ALL_RANKS]
        for card in low_to_high(cards):
            rank = RANK_OF[card]
            if rank == wild_rank or card == WILD_CARD:
                self.wild.append(card)
            else:
                self.natural[rank].append(card)
        self.counts = [len(of_rank) for of_rank in self.natural]

    def moves(
        self,
        *,
        four_with_two: bool,
        to_beat: Combination | None = None,
        size: int | None = None,
        cheapest_wings: bool = False,
    ) -> Iterator[Move]:
        """Every legal move, once, spending a wild card only where a natural one is lacking."""
        like = to_beat and (to_beat.kind, to_beat.size)
        for width, shapes_by_length in _shapes(four_with_two, size, like).items():
            for body, wilds in self._bodies(width, max(shapes_by_length)):
                for shape in shapes_by_length.get(len(body), ()):
                    power = bomb_power(wilds) if shape.kind is Kind.BOMB else Power.PLAIN
                    combination = Combination(shape.kind, body[0], shape.size, power)
                    if not to_beat or combination.beats(to_beat):
                        moves = self._complete(combination, shape, body, wilds)
                        yield from islice(moves, 1) if cheapest_wings else moves
        has_rocket = self.counts[SMALL_JOKER] and self.counts[BIG_JOKER]
        if has_rocket and size in (None, ROCKET.size) and to_beat != ROCKET:
            yield Move(ROCKET, (BIG_JOKER, SMALL_JOKER))

    def play(self, move: Move) -> Play:
        """Pick the cards that make a move."""
        natural = {rank: iter(self.natural[rank]) for rank in move.ranks}
        wild = iter(self.wild)
        cards = tuple(next(natural[rank], None) or next(wild) for rank in move.ranks)
        return Play(move.combination, cards, move.ranks)

    def _bodies(self, width: int, longest: int) -> Iterator[tuple[range, int]]:
        """Each run of ranks, from the top down, that can be made `width` cards wide."""
        counts, spare = self.counts, len(self.wild)
        for top, count in enumerate(counts):
            if count + spare < width or (top > TWO and count < width):
                continue
            wilds = 0
            for low in range(top, max(top - (longest if top <= ACE else 1), -1), -1):
                wilds += max(width - counts[low], 0)
                if wilds > spare:
                    break
                yield range(top, low - 1, -1), wilds

    def _complete(
        self, combination: Combination, shape: Shape, body: range, wilds: int
    ) -> Iterator[Move]:
        ranks = tuple(sorted([*body] * shape.width, reverse=True))
        # Wild cards with no natural one beside them are just their own rank.
        if shape.wings:
            for wings, more in self._wings(shape, body, len(self.wild) - wilds):
                if wilds + more < combination.size:
                    yield Move(combination, ranks + wings, wilds + more)
        elif wilds < combination.size or self.wild_rank in (None, combination.rank):
            yield Move(combination, ranks, wilds)

    def _wings(self, shape: Shape, body: range, spare: int) -> Iterator[tuple[Ranks, int]]:
        """Each set of wings, cheapest first, and the wild cards that it takes."""
        width, counts = shape.wing_width, self.counts
        free = [rank for rank in _ALL_RANKS if rank not in body and (rank <= TWO or width == 1)]
        held = [rank for rank in free if counts[rank] and counts[rank] + spare >= width]
        held.sort(key=lambda rank: (counts[rank] < width, rank >= TWO, counts[rank], rank))
        # Wings made wholly of wild cards differ in nothing but name, so one name will do.
        absent = [rank for rank in free if not counts[rank] and rank <= TWO]
        for invented in range(min(shape.wings, spare // width, len(absent)) + 1):
            for chosen in combinations(held, shape.wings - invented):
                wilds = invented * width + sum(counts[rank] < width for rank in chosen)
                if wilds <= spare and not (SMALL_JOKER in chosen and BIG_JOKER in chosen):
                    ranks = (*chosen, *absent[:invented]) * width
                    yield tuple(sorted(ranks, reverse=True)), wilds
            if shape.kind is Kind.FOUR_SINGLES and not invented:
                yield from (((rank, rank), 0) for rank in held if counts[rank] >= 2)


def bomb_power(wilds: int) -> Power:
    return {0: Power.BOMB, 4: Power.FOUR_WILDS}.get(wilds, Power.SOFT_BOMB)


@cache
def _shapes(
    four_with_two: bool, size: int | None, like: tuple[Kind, int] | None
) -> dict[int, dict[int, list[Shape]]]:
    """The shapes worth looking for, by width and length."""
    shapes: dict[int, dict[int, list[Shape]]] = {}
    for shape in SHAPES:
        is_allowed = four_with_two or shape.kind not in FOURS_WITH_TWO
        may_beat = like in (None, (shape.kind, shape.size)) or shape.kind is Kind.BOMB
        if is_allowed and may_beat and size in (None, shape.size):
            shapes.setdefault(shape.width, {}).setdefault(shape.length, []).append(shape)
    return shapes
