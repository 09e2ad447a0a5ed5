"""Finds what the house has already paid for a day: relief, the sign-in and daily tasks.

A payment's ledger key names its day, in the time zone that the site had then. It also counts for
the day on which it falls in the present zone, so that changing the zone pays nobody twice.
"""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Generic, NamedTuple, TypeVar

from django.utils import timezone

from accounts.models import Transfer

Thing = TypeVar("Thing")

_MOST_DAYS_APART = 2  # the world's clocks span 26 hours


class Payment(NamedTuple, Generic[Thing]):
    thing: Thing
    key: str
    reference: str
    days: set[date]  # those that it counts for


def around(
    today: date, things: Iterable[Thing], key_of: Callable[[Thing, date], str]
) -> list[Payment[Thing]]:
    """Return the payments for these things that may count for today or yesterday, oldest first."""
    steps = range(-1 - _MOST_DAYS_APART, _MOST_DAYS_APART + 1)
    near = [today + timedelta(days=step) for step in steps]
    thing_of = {key_of(thing, day): thing for thing in things for day in near}
    rows = Transfer.objects.filter(key__in=thing_of).order_by("pk")
    found = []
    for key, reference, paid_at in rows.values_list("key", "reference", "created_at"):
        named = {day for day in near if key_of(thing_of[key], day) == key}
        found.append(Payment(thing_of[key], key, reference, named | {timezone.localdate(paid_at)}))
    return found
