"""Puts the tests' database back as it began, many times sooner than Django's flush would."""

from datetime import time

from django.db import connection, transaction


class FirstRows:
    """Every row that the database has now."""

    def __init__(self):
        self._tables = {}
        with connection.cursor() as cursor:
            for table in connection.introspection.django_table_names(only_existing=True):
                cursor.execute(f"SELECT * FROM {table}")
                columns = [connection.ops.quote_name(each[0]) for each in cursor.description]
                self._tables[table] = (columns, [list(map(_stored, row)) for row in cursor])

    def put_back(self):
        # Foreign keys are checked only at the commit, so the order does not matter.
        with transaction.atomic(), connection.cursor() as cursor:
            for table, (columns, rows) in self._tables.items():
                cursor.execute(f"DELETE FROM {table}")
                if rows:
                    names, blanks = ", ".join(columns), ", ".join(["%s"] * len(columns))
                    cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({blanks})", rows)


def _stored(value):
    return connection.ops.adapt_timefield_value(value) if isinstance(value, time) else value
