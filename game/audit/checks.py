"""What a check is written with: short batches of rows, each read at one moment."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Max, QuerySet, Value


class Rows(NamedTuple):
    rows: QuerySet[Any]
    most_at_once: int
    weight: str = ""  # a field that tells how much there is to read for a row
    most_weight: int = 0

    @classmethod
    def of_players(cls, players: QuerySet[Any]) -> "Rows":
        """Take fewer players at once where they have played much."""
        return cls(players, 500, weight="career__hands", most_weight=5000)

    def batches(self) -> Iterator[tuple[list[Any], int, int]]:
        """Yield each batch's ids, how many rows are then done, and how many there are.

        It stops at the row that is now the last, so that a busy site's audit ends.
        """
        extent = self.rows.aggregate(total=Count("pk"), last=Max("pk"))
        if not extent["total"]:
            return
        rows = self.rows.filter(pk__lte=extent["last"]).order_by("pk")
        rest, done = rows, 0
        while ids := self._first_of(rest):
            done += len(ids)
            yield ids, done, max(done, extent["total"])
            if ids[-1] == extent["last"]:
                return
            rest = rows.filter(pk__gt=ids[-1])

    def _first_of(self, rows: QuerySet[Any]) -> list[Any]:
        ids: list[Any] = []
        load = 0
        for pk, weight in rows.values_list("pk", self.weight or Value(0))[: self.most_at_once]:
            load += weight or 0
            if ids and load > self.most_weight:
                break
            ids.append(pk)
        return ids


class Check(NamedTuple):
    """One step of the audit. `examine` only reads, and reads all that it compares in one snapshot.

    It is given a batch's ids in order, or with no `rows` nothing at all.
    """

    name: str
    rows: Rows | None
    examine: Callable[..., Iterable[str]]
    takes_own_snapshot: bool = False  # so that it can do its long sums after that has ended

    def findings(self, *batch: list[Any]) -> list[str]:
        """Examine a batch, in a snapshot that ends before a slow reader gets the findings."""
        with nullcontext() if self.takes_own_snapshot else snapshot():
            return list(self.examine(*batch))


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment.

    Keep it short: SQLite's log grows meanwhile. `atomic` would take the write lock and stop play.
    """
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
