"""Matchpoints: each result is worth the share of the others that it beat, a tie counting half."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from game.daily.choosing import DEALS

Who = int | str  # a player's id, or a bot's level


class Standing(NamedTuple):
    """One line of the places. The best is the least, and equal scores have the same first two."""

    deals_left: int  # that would still count
    minus_percent: float
    is_bot: bool
    who: Who
    deals: int


def matchpoints(points: int, field: Counter[int], *, is_in_it: bool) -> Fraction:
    beaten = sum(count for theirs, count in field.items() if theirs < points)
    return Fraction(2 * beaten + field[points] - is_in_it, 2 * (field.total() - is_in_it))


class Tally:
    """A whole field, scored and sorted. Threads share it, so it does not change.

    Until the day closes, those with deals left come last, with their mean so far. After that, a
    deal that was not played scores nothing.
    """

    def __init__(
        self, rows: Iterable[tuple[Who, int, int]], unlisted: Collection[Who], *, is_final: bool
    ) -> None:
        """Each row is a result: whose, the deal's number, and the points."""
        self._is_final = is_final
        self.points = {number: Counter[int]() for number in range(1, DEALS + 1)}
        results: dict[Who, dict[int, int]] = defaultdict(dict)
        for who, number, points in rows:
            self.points[number][points] += 1
            results[who][number] = points
        self.results = dict(results)
        shares = {
            (number, points): matchpoints(points, field, is_in_it=True)
            for number, field in self.points.items()
            for points in field
        }
        # In whole numbers, since adding fractions would be most of the work.
        whole = math.lcm(*(share.denominator for share in shares.values()))
        parts = {result: int(share * whole) for result, share in shares.items()}
        self.standings = {
            who: self._standing(who, len(own), sum(map(parts.__getitem__, own.items())), whole)
            for who, own in results.items()
            if who not in unlisted
        }
        self.in_order = sorted(self.standings.values())

    def has(self, who: Who, number: int) -> bool:
        return number in self.results.get(who, ())

    def standing_with(self, who: Who, results: dict[int, int]) -> Standing:
        """Score one player's results, which may be newer than the tally."""
        total = sum(
            matchpoints(points, self.points[number], is_in_it=self.has(who, number))
            for number, points in results.items()
        )
        return self._standing(who, len(results), total.numerator, total.denominator)

    def _standing(self, who: Who, deals: int, parts: int, whole: int) -> Standing:
        counted = DEALS if self._is_final else deals
        percent = 100 * parts / (whole * counted)
        return Standing(DEALS - counted, -percent, isinstance(who, str), who, deals)
