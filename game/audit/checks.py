"""What a check is written with: short batches of rows, each read at one moment."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

from django.db import connection
from django.db.models import Count, Max, QuerySet, Value


class Batch(NamedTuple):
    ids: list[Any]
    done: int  # with this batch
    total: int


class Rows(NamedTuple):
    rows: QuerySet[Any]
    most_at_once: int
    weight: str = ""  # a field that tells how much there is to read for a row
    most_weight: int = 0

    @classmethod
    def of_players(cls, players: QuerySet[Any]) -> "Rows":
        """Take fewer players at once where they have played much."""
        return cls(players, 500, weight="career__hands", most_weight=5000)

    def batches(self) -> Iterator[Batch]:
        """Up to the row that is now the last, so that a busy site's audit ends."""
        extent = self.rows.aggregate(total=Count("pk"), last=Max("pk"))
        if not extent["total"]:
            return
        rows = self.rows.filter(pk__lte=extent["last"]).order_by("pk")
        rest, done = rows, 0
        while ids := self._first_of(rest):
            done += len(ids)
            yield Batch(ids, done, max(done, extent["total"]))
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
    """`examine` gets a batch's ids in order, or with no `rows` nothing at all.

    It reads all that it compares in one snapshot, and only reads.
    """

    name: str
    rows: Rows | None
    examine: Callable[..., Iterable[str]]


Arguments = ParamSpec("Arguments")


@contextmanager
def snapshot() -> Iterator[None]:
    """On SQLite, `atomic` would take the write lock and stop play."""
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


def at_one_moment(examine: Callable[Arguments, Iterable[str]]) -> Callable[Arguments, list[str]]:
    """The findings are gathered first, so that a slow reader of them holds no snapshot."""

    @wraps(examine)
    def in_snapshot(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[str]:
        with snapshot():
            return list(examine(*args, **kwargs))

    return in_snapshot
