"""Who may share a ranked table, and which bots fill it."""

from bisect import bisect
from collections.abc import Callable, Container, Iterable
from random import Random
from typing import NamedTuple

from game.ranked.rating import BOT_RATINGS, Rated

BOTS_AFTER_MS = 8000
FIRST_RANGE, WIDENING_PER_S = 120, 60


class Seeker(NamedTuple):
    table_id: str
    player_id: int
    rating: int
    waited_ms: int
    address: str  # a keyed hash, or empty if it is not known


def meets_people(rated: Rated, *, is_guest: bool) -> bool:
    # An account that costs nothing to make must have nothing to give away.
    return not (is_guest or rated.is_provisional)


def are_acquainted(one: Seeker, other: Seeker, friendships: Container[tuple[int, int]]) -> bool:
    is_one_address = bool(one.address) and one.address == other.address
    return is_one_address or (one.player_id, other.player_id) in friendships


def are_near(one: Seeker, other: Seeker) -> bool:
    waited_ms = min(max(one.waited_ms, other.waited_ms), BOTS_AFTER_MS)
    return abs(one.rating - other.rating) <= FIRST_RANGE + WIDENING_PER_S * waited_ms / 1000


def company_for(
    seeker: Seeker, others: Iterable[Seeker], may_meet: Callable[[Seeker, Seeker], bool]
) -> list[Seeker]:
    """Pick up to two of the others, the nearest in rating first, who also suit one another."""
    table = [seeker]
    for other in sorted(others, key=lambda other: abs(other.rating - seeker.rating)):
        if len(table) < 3 and all(are_near(other, s) and may_meet(other, s) for s in table):
            table.append(other)
    return table[1:]


def bot_for(rating: float, random: Random) -> str:
    """Pick one of the two levels on either side, so that on average the bot has that rating."""
    levels, ratings = list(BOT_RATINGS), list(BOT_RATINGS.values())
    above = min(max(bisect(ratings, rating), 1), len(levels) - 1)
    share = (rating - ratings[above - 1]) / (ratings[above] - ratings[above - 1])
    return levels[above if random.random() < share else above - 1]
