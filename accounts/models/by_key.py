"""Reads and updates rows by their keys, for the statements that every hand makes.

The ORM takes several times as long to build such a statement as the database takes to run it.
"""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def read(model: type[M], keys: Iterable[Any], *, lock: bool = False) -> dict[Any, M]:
    """Read as `in_bulk` does. Locks are taken in the order of the keys, which prevents deadlock."""
    if not (wanted := list(keys)):
        return {}
    sql = _select(model).format(", ".join(["%s"] * len(wanted)))
    if lock and connection.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE"  # NO KEY lets others insert rows that point at these
    return {row.pk: row for row in model._default_manager.raw(sql, wanted)}


def update(rows: Iterable[models.Model], names: Collection[str]) -> None:
    """Store these fields of each row, as `bulk_update` does."""
    with connection.cursor() as cursor:
        for row in rows:
            sql, fields = _update(type(row), tuple(names))
            values = [f.get_db_prep_save(getattr(row, f.attname), cursor.db) for f in fields]
            cursor.execute(sql, values)


@cache
def _select(model: type[models.Model]) -> str:
    """Give the statement, with a blank for the keys."""
    table, key = _table_and_key(model)
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f"SELECT {columns} FROM {table} WHERE {key} IN ({{}}) ORDER BY {key}"


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    """Give the statement, and the fields whose values it takes."""
    table, key = _table_and_key(model)
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {table} SET {columns} WHERE {key} = %s", [*fields, model._meta.pk]


def _table_and_key(model: type[models.Model]) -> tuple[str, str]:
    return f'"{model._meta.db_table}"', f'"{model._meta.pk.column}"'
