"""/metrics, for the operator's Prometheus. Without the token there is no such page."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily

from game.tables.models import TableRow
from game.tables.runtime.process import tables

OVERDUE_AFTER_MS = 2000  # by then both a table's timer and the sweep have missed it


class _WholeSite:
    """Counted when asked for, so that play pays nothing."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        open_tables = TableRow.objects.filter(closed_ms=None)
        late = TableRow.objects.filter(due_ms__lt=tables.now_ms() - OVERDUE_AFTER_MS)
        yield GaugeMetricFamily("ddz_tables", "Open tables on the site.", open_tables.count())
        yield GaugeMetricFamily(
            "ddz_overdue_deadlines", "Tables on the site that are past a deadline.", late.count()
        )


def metrics(request: HttpRequest) -> HttpResponse:
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        return HttpResponseNotFound()
    text = generate_latest(REGISTRY)
    with suppress(Error):  # the process's own figures matter most when the database is down
        text += generate_latest(_WholeSite())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
