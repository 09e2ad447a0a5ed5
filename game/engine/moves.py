"""Finds the combinations in a set of cards. Commands, buttons, hints and bots all ask here."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, islice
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
from game.engine.rules import Rules

Ranks = tuple[Rank, ...]
_ALL_RANKS = range(BIG_JOKER + 1)
_BOMB_WIDTH = 4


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
        self.counts = list(map(len, self.natural))

    def moves(
        self,
        rules: Rules,
        *,
        to_beat: Combination | None = None,
        size: int | None = None,
        cheapest_wings: bool = False,
    ) -> Iterator[Move]:
        """Yields each legal move once, spending a wild card only where a natural one is lacking."""
        like = to_beat and (to_beat.kind, to_beat.size)
        widest = max(self.counts) + len(self.wild)
        for width, shapes_by_length in _shapes(rules.four_with_two, size, like, widest).items():
            # Only a bomb can win from a lower rank.
            lowest_top = to_beat.rank + 1 if to_beat and width < _BOMB_WIDTH else 0
            for body, wilds in self._bodies(width, shapes_by_length, lowest_top):
                for shape in shapes_by_length[len(body)]:
                    move = _body_alone(shape, body, wilds)
                    if to_beat and not move.combination.beats(to_beat):
                        continue
                    if shape.wings:
                        moves = self._with_wings(move, shape, body, rules)
                        yield from islice(moves, 1) if cheapest_wings else moves
                    elif wilds < len(move.ranks) or self.wild_rank in (None, body[0]):
                        # Wild cards with no natural one beside them are just their own rank.
                        yield move
        has_rocket = self.counts[SMALL_JOKER] and self.counts[BIG_JOKER]
        if has_rocket and size in (None, ROCKET.size) and to_beat != ROCKET:
            yield Move(ROCKET, (BIG_JOKER, SMALL_JOKER))

    def play(self, move: Move) -> Play:
        natural = {rank: iter(self.natural[rank]) for rank in move.ranks}
        wild = iter(self.wild)
        cards = tuple(next(natural[rank], None) or next(wild) for rank in move.ranks)
        return Play(move.combination, cards, move.ranks)

    def _bodies(
        self, width: int, lengths: Collection[int], lowest_top: Rank
    ) -> Iterator[tuple[range, int]]:
        """Yields each run of ranks, from its top down, that can be made `width` cards wide."""
        counts, spare, longest = self.counts, len(self.wild), max(lengths)
        for top in range(lowest_top, BIG_JOKER + 1):
            if counts[top] < width and (top > TWO or counts[top] + spare < width):
                continue
            low, wilds = top, 0
            while low >= 0 and top - low < (longest if top <= ACE else 1):
                if counts[low] < width:
                    wilds += width - counts[low]
                    if wilds > spare:
                        break
                low -= 1
                if top - low in lengths:
                    yield range(top, low, -1), wilds

    def _with_wings(self, move: Move, shape: Shape, body: range, rules: Rules) -> Iterator[Move]:
        combination, ranks, wilds = move
        for wings, more in self._wings(shape, body, len(self.wild) - wilds, rules):
            if wilds + more < combination.size:  # four wilds alone are only a bomb
                yield Move(combination, ranks + wings, wilds + more)

    def _wings(
        self, shape: Shape, body: range, spare: int, rules: Rules
    ) -> Iterator[tuple[Ranks, int]]:
        """Yields each set of wings, cheapest first, and the wild cards that it takes."""
        width, counts = shape.wing_width, self.counts
        free = [rank for rank in _ALL_RANKS if rank not in body and (rank <= TWO or width == 1)]
        held = [rank for rank in free if counts[rank] and counts[rank] + spare >= width]
        held.sort(key=lambda rank: (counts[rank] < width, rank >= TWO, counts[rank], rank))
        # Wings made wholly of wild cards differ in nothing but name, so one name will do.
        absent = [rank for rank in free if not counts[rank] and rank <= TWO]
        may_repeat = shape.kind is Kind.FOUR_SINGLES or (
            shape.kind is Kind.AEROPLANE_SINGLES and rules.loose_wings
        )
        for invented in range(min(shape.wings, spare // width, len(absent)) + 1):
            choices: Iterable[Ranks] = combinations(held, shape.wings - invented)
            if may_repeat:
                choices = chain(choices, self._repeating(held, shape.wings - invented, body))
            for chosen in choices:
                wilds = invented * width + sum(counts[rank] < width for rank in chosen)
                if wilds <= spare and not (SMALL_JOKER in chosen and BIG_JOKER in chosen):
                    ranks = (*chosen, *absent[:invented]) * width
                    yield tuple(sorted(ranks, reverse=True)), wilds

    def _repeating(self, ranks: list[Rank], number: int, body: range) -> Iterator[Ranks]:
        """Yields single wings that share a rank: never four, nor a trio next to the chain."""
        ends = (body[0] + 1, body[-1] - 1)
        most = {r: min(self.counts[r], 2 if r in ends and r <= ACE else 3) for r in ranks}
        for chosen in combinations_with_replacement(ranks, number):
            if len(set(chosen)) < number and all(chosen.count(r) <= most[r] for r in chosen):
                yield chosen


def bomb_power(wilds: int) -> Power:
    return {0: Power.BOMB, 4: Power.FOUR_WILDS}.get(wilds, Power.SOFT_BOMB)


@cache
def _body_alone(shape: Shape, body: range, wilds: int) -> Move:
    """Makes the move without its wings. It is cached, since a few of these recur all the time."""
    power = bomb_power(wilds) if shape.kind is Kind.BOMB else Power.PLAIN
    ranks = tuple(rank for rank in body for _ in range(shape.width))
    return Move(Combination(shape.kind, body[0], shape.size, power), ranks, wilds)


@cache
def _shapes(
    four_with_two: bool, size: int | None, like: tuple[Kind, int] | None, widest: int
) -> dict[int, dict[int, list[Shape]]]:
    """Lists the shapes worth looking for, by width and length."""
    shapes: dict[int, dict[int, list[Shape]]] = {}
    for shape in SHAPES:
        is_allowed = four_with_two or shape.kind not in FOURS_WITH_TWO
        may_beat = like in (None, (shape.kind, shape.size)) or shape.kind is Kind.BOMB
        if is_allowed and may_beat and size in (None, shape.size) and shape.width <= widest:
            shapes.setdefault(shape.width, {}).setdefault(shape.length, []).append(shape)
    return shapes
