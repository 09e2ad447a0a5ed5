"""Limits each visitor's sockets across all processes, by closing those he needs least.

A new socket is never refused for it, so nothing that he has left open can keep him from his hand.
"""

from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from django.db.models import Count

from game.tables.models import OpenSocket, Process
from game.tables.state.changing import Tables

MOST_FOR_AN_ACCOUNT = 8
MOST_FOR_AN_ADDRESS = 100  # counts only those who are not logged in
_BATCH = 500


def update(process_id: str, opened: Collection[OpenSocket], closed: list[str]) -> list[str]:
    """Record this process's changes, and return the ids of the sockets that it must close."""
    for start in range(0, len(closed), _BATCH):
        OpenSocket.objects.filter(pk__in=closed[start : start + _BATCH]).delete()
    # Committed before counting: of two processes that do so together, one sees the other's.
    OpenSocket.objects.bulk_create(opened, _BATCH, ignore_conflicts=True)
    arrivals = list({socket.visitor for socket in opened})
    for start in range(0, len(arrivals), _BATCH):
        _mark_surplus(arrivals[start : start + _BATCH])
    surplus = OpenSocket.objects.filter(process_id=process_id, is_surplus=True)
    return list(surplus.values_list("pk", flat=True))


def forget_dead_processes(tables: Tables) -> None:
    OpenSocket.objects.exclude(process_id__in=Process.objects.values("pk")).delete()


def _mark_surplus(visitors: list[str]) -> None:
    counted = OpenSocket.objects.filter(
        is_surplus=False, process_id__in=Process.objects.values("pk")
    )
    counts = counted.filter(visitor__in=visitors).values("visitor").annotate(sockets=Count("pk"))
    crowded = counts.filter(sockets__gt=MOST_FOR_AN_ACCOUNT).values("visitor")
    by_need = counted.filter(visitor__in=crowded).order_by("visitor", "-is_seated", "-opened_ms")
    for visitor, rows in groupby(list(by_need.values_list("visitor", "pk")), itemgetter(0)):
        most = MOST_FOR_AN_ACCOUNT if visitor.isdigit() else MOST_FOR_AN_ADDRESS
        if surplus := [pk for _, pk in rows][most:]:
            OpenSocket.objects.filter(pk__in=surplus).update(is_surplus=True)
