"""Spares PostgreSQL the slow tests that make no query of their own.

With DDZ_TEST_QUERIES naming a folder, a run on SQLite notes there each test's time and queries.
A later run on PostgreSQL then leaves out a slow test if others make all its queries, unless it
has several threads, and so may be about locks.
"""

import json
import os
import re
import threading
import time
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

FOLDER = os.environ.get("DDZ_TEST_QUERIES")
SLOW_S = 0.3
_VARYING = re.compile(r"\(?%s(?:[%s,() ]|WHEN|THEN)*|\d+")  # lists of any length, and limits
_queries, _threads = set(), set()


def _note(execute, sql, *details):
    _queries.add(sql)
    _threads.add(threading.get_ident())
    return execute(sql, *details)


def _watch(connection, **signal):
    if _note not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _note)


@pytest.fixture(autouse=True)
def noted_queries(request):
    if not FOLDER or connection.vendor != "sqlite":
        yield
        return
    _watch(connection)
    connection_created.connect(_watch)
    _queries.clear()
    _threads.clear()
    began = time.process_time()
    yield
    queries = sorted({_VARYING.sub("", sql) for sql in _queries.copy()})
    note = [request.node.nodeid, time.process_time() - began, len(_threads) > 1, queries]
    with Path(FOLDER, f"{os.getpid()}.jsonl").open("a") as file:
        print(json.dumps(note), file=file)


def needless(test_ids):
    """Pick, from these tests, those that a run on PostgreSQL can do without."""
    if not FOLDER or connection.vendor == "sqlite":
        return set()
    lines = (line for path in Path(FOLDER).iterdir() for line in path.read_text().splitlines())
    notes = [note for note in map(json.loads, lines) if note[0] in test_ids]
    made, spared = set(), set()
    for test_id, seconds, has_threads, queries in sorted(notes, key=lambda n: (not n[2], n[1], n)):
        if seconds > SLOW_S and not has_threads and made.issuperset(queries):
            spared.add(test_id)
        made.update(queries)
    return spared
