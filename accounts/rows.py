"""Plain SQL for the rows that every hand reads and writes.

The ORM takes far longer to build such a query than the database takes to run it, and other
tables' moves wait meanwhile.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)


def fetch(
    model: type[Row], column: str, values: Collection[Any], *, lock: bool = False
) -> list[Row]:
    """The rows with one of these values in that column, by primary key."""
    if not values:
        return []
    names, converters = _layout(model)
    meta = model._meta
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {', '.join(names)} FROM {meta.db_table} WHERE {column} IN ({_marks(values)})"
            f" ORDER BY {meta.pk.column}{locking() if lock else ''}",
            list(values),
        )
        found = list(map(list, cursor.fetchall()))
    for row in found:
        for index, convert, expression in converters:
            row[index] = convert(row[index], expression, cursor.db)
    return [model.from_db(cursor.db.alias, names, row) for row in found]


def get(model: type[Row], pk: object) -> Row:
    """For a row that a foreign key protects."""
    [row] = fetch(model, "id", [pk])
    return row


def insert(rows: Sequence[models.Model], *, replacing: Sequence[str] = ()) -> None:
    """A row takes the place of any that has the same values in the `replacing` columns.

    Unlike `bulk_create`, this leaves the objects without their automatic ids.
    """
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = [field.column for field in fields]
    query = f"INSERT INTO {meta.db_table} ({', '.join(columns)}) VALUES ({_marks(columns)})"
    if replacing:
        rest = (f"{column} = excluded.{column}" for column in columns if column not in replacing)
        query += f" ON CONFLICT ({', '.join(replacing)}) DO UPDATE SET {', '.join(rest)}"
    with connection.cursor() as cursor:
        cursor.executemany(
            query,
            [
                [f.get_db_prep_save(getattr(row, f.attname), cursor.db) for f in fields]
                for row in rows
            ],
        )


def update(rows: Sequence[models.Model], columns: Sequence[str]) -> None:
    """For columns that hold numbers or booleans."""
    if rows:
        meta, assignments = rows[0]._meta, ", ".join(f"{column} = %s" for column in columns)
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s",
                [[*(getattr(row, column) for column in columns), row.pk] for row in rows],
            )


def locking() -> str:
    """NO KEY lets others insert rows that point at a locked one.

    SQLite needs no row locks, since each of its transactions holds the one write lock.
    """
    return " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""


def _marks(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values))


@cache
def _layout(model: type[models.Model]) -> tuple[list[str], list[tuple[int, Any, Any]]]:
    """The columns, and the conversions that the ORM would apply to them."""
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    converters = [
        (index, convert, each)
        for index, each in enumerate(columns)
        for convert in connection.ops.get_db_converters(each) + each.get_db_converters(connection)
    ]
    return [each.target.column for each in columns], converters
