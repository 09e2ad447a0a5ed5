import logging
import sys

import pytest
from django.db import OperationalError

from ddz_site.config.logs import DiscreetFormatter
from game.realtime.heartbeat import DEAD_AFTER_MS
from game.realtime.models import Process
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import TableRow
from game.tables.runtime.process import tables
from tests.support.players import make_player
from tests.support.site import free_port


@pytest.mark.django_db
def test_healthz_needs_a_fresh_heartbeat_but_not_redis(client, settings):
    def health():
        response = client.get("/healthz")
        return response.status_code, response.json()["status"]

    Process(tables.heartbeat.process_id, tables.now_ms() - DEAD_AFTER_MS, 0).save()
    assert health() == (503, "down")
    Process.objects.update(beat_ms=tables.now_ms() + 60_000)
    assert health() == (200, "ok")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert health() == (200, "degraded")


@pytest.mark.django_db
def test_metrics_count_overdue_tables_and_do_not_exist_without_a_token(client, settings):
    for room in Room.objects.filter(slug__in=["novice", "wild"]):
        table_id = rooms.sit(tables, make_player(), room)
    TableRow.objects.update(due_ms=tables.now_ms() + 60_000)
    TableRow.objects.filter(pk=table_id).update(due_ms=1)
    assert client.get("/metrics", headers={"authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "token"
    lines = client.get("/metrics", headers={"authorization": "Bearer token"}).text.splitlines()
    assert {"ddz_tables 2.0", "ddz_overdue_deadlines 1.0"} <= set(lines)


def test_a_traceback_shows_where_but_no_value():
    hidden = "".join(["Q", "S"])
    try:
        try:
            {}[hidden]
        except KeyError as error:
            raise OperationalError(f"disk full\nDETAIL: {hidden}") from error
    except OperationalError:
        record = logging.makeLogRecord({"name": "game", "exc_info": sys.exc_info()})
    text = DiscreetFormatter().format(record)
    assert hidden not in text
    assert all(part in text for part in ("{}[hidden]", "KeyError", "OperationalError: disk full"))


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("uri=/ddz/continue/0123abcd clientproto", "uri=/ddz/continue/*** clientproto"),
        ("Error: /login/?next=%2Fentrance%2F%3Fcode%3DAB", "Error: /login/?***"),
        (f"key {'0f' * 16}.", "key ***."),
        ("the socket /ws/tables/abcd2345efgh/", "the socket /ws/tables/abcd/"),
        ("/admin/tables/tablerow/abcd2345efgh/void/", "/admin/tables/tablerow/abcd/void/"),
        ("table abcd2345efgh hand abcd2345efgh", "table abcd hand abcd2345efgh"),
        ("File game/tables/templatetags/a.py", "File game/tables/templatetags/a.py"),
    ],
)
def test_the_log_masks_what_lets_someone_in_and_no_more(line, logged):
    record = logging.makeLogRecord({"name": "game", "msg": line})
    assert DiscreetFormatter().format(record) == logged
