"""What the benchmarks of a large site share: a throw-away database, bulk rows and timed pages.

The database is SQLite, or `test_NAME` on the PostgreSQL server that DATABASE_URL names. A time is
the median of whole requests, middleware and template included. On a busy machine go by the CPU
column, which includes PostgreSQL's where it runs on loopback.
"""

import os
import statistics
import time
from contextlib import contextmanager

import django
import psutil
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

LOOPBACK = ("127.0.0.1", "localhost")
REPEATS = 7


@contextmanager
def throw_away_database():
    """Import the site's modules only inside it."""
    os.environ["DDZ_TEST_DATABASE_URL"] = os.environ.get("DATABASE_URL", "")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    real_name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield connection.vendor
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)


def insert(template, columns, rows):
    """Copies of a model instance that differ in `columns`. The ORM would take minutes."""
    fields = [f for f in template._meta.concrete_fields if f.attname not in columns]
    fixed = tuple(f.get_db_prep_save(getattr(template, f.attname), connection) for f in fields)
    names = [f'"{name}"' for name in (*columns, *(field.column for field in fields))]
    target = f"{template._meta.db_table} ({', '.join(names)})"
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + fixed)
        else:
            marks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", (r + fixed for r in rows))


def settle_down():
    """What autovacuum would have done by now. Nothing ever analyses a SQLite site."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def print_times(cases):
    """Each case is a name and what to do. Returns the longest time."""
    print(f"{'':44}{'queries':>8}{'median ms':>11}{'CPU ms':>10}")
    return max(print_time(name, work) for name, work in cases)


def print_time(name, work, repeats=REPEATS):
    times, cpu_before = [], cpu_s()
    for _ in range(repeats):
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            work()
            times.append(time.perf_counter() - began)
    median, cpu = 1000 * statistics.median(times), 1000 * (cpu_s() - cpu_before) / repeats
    print(f"{name:44}{len(queries):8}{median:11.1f}{cpu:10.1f}", flush=True)
    return median


def page(client, url):
    """Asks once at once, so that its templates are compiled before it is timed."""

    def get():
        response = client.get(url)
        assert response.status_code == 200, url
        return b"".join(response) if response.streaming else response.content

    get()
    return get


def cpu_s():
    """Ours, and that of this connection's PostgreSQL process, where that is on this machine."""
    own = time.process_time()
    if connection.vendor != "postgresql" or connection.settings_dict["HOST"] not in LOOPBACK:
        return own
    try:
        return own + sum(psutil.Process(connection.connection.info.backend_pid).cpu_times()[:2])
    except psutil.Error:
        return own
