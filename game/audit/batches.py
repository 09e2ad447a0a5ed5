"""Reads a table of any size in bounded memory."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

BATCH_SIZE = 500
Row = TypeVar("Row", bound=Model)


def batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:BATCH_SIZE]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1].pk)
