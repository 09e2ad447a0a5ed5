"""Reads many rows as one.

Python's SQLite driver gives up the GIL at every row, so on a busy process a thousand rows make a
thousand changes of thread.
"""

from typing import Any

import msgspec
from django.db.models import Aggregate, QuerySet, TextField
from django.db.models.functions import JSONArray


class _AsJson(Aggregate):
    function = "JSON_GROUP_ARRAY"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSON_AGG(%(expressions)s)::text")


def rows_of(found: QuerySet[Any], *columns: str) -> list[list[Any]]:
    """Read as `values_list` does, but in no order, and only numbers and text."""
    text = found.aggregate(rows=_AsJson(JSONArray(*columns)))["rows"]
    return msgspec.json.decode(text or "[]", type=list[list[Any]])
