"""What an operator should know of the machinery, each in a line."""

import shutil
from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Max, Min
from django.template.defaultfilters import filesizeformat
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from ddz_site.monitoring import OVERDUE_AFTER_MS, redis_fault
from game.realtime.clock import as_datetime
from game.realtime.heartbeat import is_silent
from game.realtime.models import Process
from game.tables.models import TableRow

LEAST_FREE_BYTES = 500 * 2**20
CROWD_REMEMBERED_MS = 600_000


class Sign(NamedTuple):
    is_well: bool
    text: str


def signs(now_ms: int) -> Iterator[Sign]:
    yield from _processes(now_ms)
    if late := TableRow.objects.filter(due_ms__lt=now_ms - OVERDUE_AFTER_MS).count():
        yield Sign(False, _("Tables that are behind time: %(count)d.") % {"count": late})
    else:
        yield Sign(True, _("Every table is on time."))
    free = shutil.disk_usage(settings.DATA_DIR).free
    text = _("%(database)s holds %(size)s. The data folder's disk has %(free)s free.")
    sizes = {"size": filesizeformat(_database_bytes()), "free": filesizeformat(free)}
    yield Sign(free >= LEAST_FREE_BYTES, text % {"database": connection.display_name, **sizes})
    if redis_fault():
        yield Sign(False, _("Redis does not answer. Hands go on, up to a second behind."))
    elif settings.REDIS_URL:
        yield Sign(True, _("Redis answers."))
    if settings.DEBUG:
        yield Sign(False, _("DDZ_DEBUG is on, and an error page can show hidden cards."))


def _processes(now_ms: int) -> Iterator[Sign]:
    alive = Process.objects.exclude(is_silent(now_ms)).aggregate(
        count=Count("pk"), since_ms=Min("healthy_since_ms"), crowded_ms=Max("crowded_ms")
    )
    if not alive["count"]:
        yield Sign(False, _("No process has been heard from, so no table is being played."))
        return
    time = timesince(as_datetime(alive["since_ms"]), as_datetime(now_ms))
    text = _("Up for %(time)s without a break. Processes: %(count)d.")
    yield Sign(True, text % {"time": time, "count": alive["count"]})
    if alive["crowded_ms"] > now_ms - CROWD_REMEMBERED_MS:
        yield Sign(False, _("People have had to queue in the last ten minutes."))


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])
