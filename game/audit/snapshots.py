"""One moment of a running site. Keep it short: SQLite's log grows for as long as it lasts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

from django.db import connection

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
