"""Who is online. A process knows its own sockets at once, and the others' a second later."""

from collections.abc import Collection, Hashable

from django.db.models import QuerySet

from game.realtime.models import Attendee, Process

STRANGER = 0  # stands for all who are not logged in
LINGER_MS = 4000  # so that a player who turns a page does not seem to have gone
A_CROWD = 20


def online() -> QuerySet[Attendee]:
    """Query who is online. A player may have a row for each process."""
    return Attendee.objects.filter(process_id__in=Process.objects.values("pk"))


class Attendance:
    def __init__(self, process_id: str) -> None:
        self._process_id = process_id
        self._sockets: dict[Hashable, int] = {}  # written on the event loop, and copied by threads
        self._seen_ms: dict[int, int] = {}
        self._stored: set[int] = set()

    def arrive(self, socket: Hashable, player_id: int | None) -> None:
        self._sockets[socket] = player_id or STRANGER

    def depart(self, socket: Hashable) -> None:
        self._sockets.pop(socket, None)

    def others(self, *, besides: Collection[int | None]) -> set[int]:
        """Return who else is online. Of a crowd, it may return only a crowd's worth."""
        others = set(self._sockets.copy().values()).difference(besides)
        if len(others) < A_CROWD:
            elsewhere = online().exclude(process_id=self._process_id)
            others.update(elsewhere.values_list("player_id", flat=True)[: 2 * A_CROWD])
            others.difference_update(besides)
        return others

    def store(self, now_ms: int) -> None:
        """Write who has come to this process and who has gone."""
        here = set(self._sockets.copy().values())
        self._seen_ms = {
            player_id: seen_ms
            for player_id, seen_ms in self._seen_ms.items()
            if player_id != STRANGER and 0 <= now_ms - seen_ms < LINGER_MS
        } | dict.fromkeys(here, now_ms)
        own = Attendee.objects.filter(process_id=self._process_id)
        if own.count() != len(self._stored):  # a write failed, or it was taken for dead
            self._stored = set(own.values_list("player_id", flat=True))
        if gone := self._stored - self._seen_ms.keys():
            own.filter(player_id__in=gone).delete()
        rows = [
            Attendee(player_id=player_id, process_id=self._process_id)
            for player_id in self._seen_ms.keys() - self._stored
        ]
        Attendee.objects.bulk_create(rows, ignore_conflicts=True)
        self._stored = set(self._seen_ms)
