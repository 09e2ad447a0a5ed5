"""Checks that the coins, the hands and the statistics all tell the same story."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from accounts.coins import audit as ledger_audit
from game.audit import careers, hands, purses
from game.tables import audit as tables_audit
from game.tournaments import audit as tournaments_audit

# All run in one snapshot of the database, so a check only reads, and opens no transaction.
CHECKS = (
    ledger_audit.findings,
    hands.findings,
    hands.stray_payments,
    purses.findings,
    careers.findings,
    tables_audit.findings,
    tournaments_audit.findings,
)


def findings() -> Iterator[str]:
    """A sentence for each fault. None names a card or a seed, since a hand may be running."""
    with _snapshot():
        for check in CHECKS:
            yield from check()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of a running site. On SQLite, `atomic` would take the write lock and stop play."""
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
