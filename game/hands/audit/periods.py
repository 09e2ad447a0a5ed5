"""Judges a career's coins of a day and of a week by the day that they were stored for.

The site may have had another time zone then, or several, so the day may have begun at any
midnight in the world.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from game.hands.models import Career

HandCoins = tuple[datetime, int]  # when a hand ended, and the coins that it won or lost

FIRST_MIDNIGHT, LAST_MIDNIGHT = timedelta(hours=-14), timedelta(hours=12)  # from that of UTC


def adopt_if_possible(kept: Career, due: Career, takings: Sequence[HandCoins]) -> None:
    """Give the rebuilt career the stored day and week, where the hands bear them out."""
    if (kept.day, kept.day_coins) != (due.day, due.day_coins) and _is_possible(
        kept.day, 1, kept.day_coins, takings
    ):
        due.day, due.day_coins = kept.day, kept.day_coins
    is_its_week = kept.day and kept.week == kept.day - timedelta(days=kept.day.weekday())
    if (kept.week, kept.week_coins) != (due.week, due.week_coins) and (
        is_its_week and _is_possible(kept.week, 7, kept.week_coins, takings)
    ):
        due.week, due.week_coins = kept.week, kept.week_coins


def _is_possible(
    first_day: date | None, days: int, coins: int, takings: Sequence[HandCoins]
) -> bool:
    if first_day is None:
        return False
    start = datetime.combine(first_day, time(), UTC)
    if any(at - start >= timedelta(days=days) + LAST_MIDNIGHT for at, _ in takings):
        return False
    # Releases up to 0.2.0 left out a hand that a slow clock had stamped before midnight.
    return coins in _totals(start, takings) + _totals(start, sorted(takings))


def _totals(start: datetime, takings: Sequence[HandCoins]) -> list[int]:
    """Return the total from each hand that can have been the period's first."""
    totals, left = [], sum(coins for _, coins in takings)
    for at, coins in takings:
        if at - start >= FIRST_MIDNIGHT:
            totals.append(left)
        if at - start >= LAST_MIDNIGHT:
            break
        left -= coins
    return totals
