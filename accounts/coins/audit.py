"""Checks the balances against the ledger.

Each check is one SQL statement, and so sees one moment of a running site, on either database,
without taking a lock. Only what is wrong comes back to Python.
"""

from collections.abc import Iterator
from typing import Any

from django.db import connection
from django.db.models import BigIntegerField

_MOVEMENTS = """
    SELECT id, source_id AS player_id, -amount AS change, source_balance AS balance
    FROM accounts_transfer WHERE source_id BETWEEN %(first)s AND %(last)s
    UNION ALL
    SELECT id, target_id, amount, target_balance
    FROM accounts_transfer WHERE target_id BETWEEN %(first)s AND %(last)s
"""
_WRONG_BALANCES = f"""
    SELECT player_id, SUM(held), SUM(owed) FROM (
        SELECT id AS player_id, coins AS held, 0 AS owed FROM accounts_player
        WHERE id BETWEEN %(first)s AND %(last)s
        UNION ALL
        SELECT player_id, 0, change FROM ({_MOVEMENTS}) AS movements
    ) AS figures
    GROUP BY player_id HAVING SUM(held) <> SUM(owed) ORDER BY player_id
"""
# A player's rows are written under the player's lock, so their ids are in order of effect.
_BROKEN_LINKS = f"""
    SELECT id, player_id, balance, expected FROM (
        SELECT id, player_id, balance,
            COALESCE(LAG(balance) OVER (PARTITION BY player_id ORDER BY id), 0) + change AS expected
        FROM ({_MOVEMENTS}) AS movements
    ) AS links
    WHERE balance <> expected ORDER BY id
"""
_TOTALS = """
    SELECT
        (SELECT COALESCE(SUM(coins), 0) FROM accounts_player),
        COALESCE(SUM(
            CASE WHEN source_id IS NULL THEN amount WHEN target_id IS NULL THEN -amount END
        ), 0)
    FROM accounts_transfer
"""


def findings() -> Iterator[str]:
    yield from balances(0, BigIntegerField.MAX_BIGINT)
    yield from totals()


def balances(first_player_id: int, last_player_id: int) -> Iterator[str]:
    players = {"first": first_player_id, "last": last_player_id}
    for player_id, held, owed in _rows(_WRONG_BALANCES, players):
        yield f"Player {player_id} has {held} coins, but the ledger rows add up to {owed}."
    for row_id, player_id, balance, expected in _rows(_BROKEN_LINKS, players):
        yield (
            f"Ledger row {row_id} leaves player {player_id} with {balance} coins, "
            f"but the row before it and its amount make {expected}."
        )


def totals() -> Iterator[str]:
    [(held, paid)] = _rows(_TOTALS)
    if held != paid:
        yield f"Players hold {held} coins, but the house has paid out {paid}."


def _rows(statement: str, values: dict[str, int] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
