"""How fast one visitor may open sockets, and how many may stay open on all processes together.

A new socket is never refused for the count. The least needed ones are closed instead, so nothing
that a player has left open can stand between the player and a hand.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count

from accounts.auth import throttle
from game.realtime.allowance import Allowances
from game.realtime.models import Attendee, OpenSocket, Process

ACCOUNT_OPENINGS = (40, 2)  # at once, and then each second
ADDRESS_OPENINGS = (200, 10)
MOST_FOR_AN_ACCOUNT = 8
MOST_FOR_AN_ADDRESS = 100  # counts only those who are not logged in


def visitor_name(player_id: int | None, peer: Sequence[Any] | None) -> str:
    """Name whose limits a socket counts against: an account, or @ and an address's hash."""
    return str(player_id) if player_id else "@" + throttle.disguised(peer[0] if peer else "")


def most_for(visitor: str) -> int:
    return MOST_FOR_AN_ACCOUNT if visitor.isdigit() else MOST_FOR_AN_ADDRESS


class Openings:
    def __init__(self) -> None:
        self._accounts = Allowances(*ACCOUNT_OPENINGS)
        self._addresses = Allowances(*ADDRESS_OPENINGS)

    def allow(self, visitor: str, kind: str = "table") -> bool:
        """Count an opening. Each kind has its own limit, so browsing keeps nobody from a table."""
        allowances = self._accounts if visitor.isdigit() else self._addresses
        return allowances.of((visitor, kind)).spend()


class Census:
    """Stores one process's sockets. It remembers them, so that only changes cost anything."""

    def __init__(self, process_id: str) -> None:
        self._own = OpenSocket.objects.filter(process_id=process_id)
        self._stored: set[str] = set()

    def take(self, sockets: Mapping[str, OpenSocket]) -> list[str]:
        """Store all the process's sockets, by id, and return the ids of those it must close."""
        if self._own.count() != len(self._stored):  # a write failed, or it was taken for dead
            self._stored = set(self._own.values_list("pk", flat=True))
        if closed := self._stored - sockets.keys():
            self._own.filter(pk__in=closed).delete()
            self._stored -= closed
        if opened := [sockets[pk] for pk in sockets.keys() - self._stored]:
            # Committed before counting: of two processes that do so, one sees the other's.
            OpenSocket.objects.bulk_create(opened, ignore_conflicts=True)
            _mark_surplus({socket.visitor for socket in opened})
            self._stored.update(socket.id for socket in opened)
        return list(self._own.filter(is_surplus=True).values_list("pk", flat=True))


def forget_dead_processes(_: object) -> None:
    for model in (OpenSocket, Attendee):
        model.objects.exclude(process_id__in=Process.objects.values("pk")).delete()


def _mark_surplus(visitors: Collection[str]) -> None:
    counted = OpenSocket.objects.filter(
        is_surplus=False, process_id__in=Process.objects.values("pk")
    )
    counts = counted.filter(visitor__in=visitors).values("visitor").annotate(sockets=Count("pk"))
    crowded = counts.filter(sockets__gt=MOST_FOR_AN_ACCOUNT).values("visitor")
    by_need = counted.filter(visitor__in=crowded).order_by("visitor", "-is_seated", "-opened_ms")
    for visitor, rows in groupby(list(by_need.values_list("visitor", "pk")), itemgetter(0)):
        if surplus := [pk for _, pk in rows][most_for(visitor) :]:
            OpenSocket.objects.filter(pk__in=surplus).update(is_surplus=True)
