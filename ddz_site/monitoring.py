"""/healthz and /metrics, for whatever watches over a process."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily

from game.realtime.heartbeat import DEAD_AFTER_MS
from game.realtime.models import Process
from game.tables.models import TableRow
from game.tables.runtime.process import tables

OVERDUE_AFTER_MS = 2000  # by then both a table's timer and the sweep have missed it


class ProbeMiddleware(MiddlewareMixin):
    """Answers them before the host and HTTPS checks: monitors ask a process at its own address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        probe = {"/healthz": healthz, "/metrics": metrics}.get(request.path_info)
        if probe is None:
            return None
        response = probe(request)
        response["Cache-Control"] = "no-store"
        return response


def healthz(request: HttpRequest) -> JsonResponse:
    # A fresh heartbeat shows that the sweep runs, and that the database can be written and read.
    since_ms = tables.now_ms() - DEAD_AFTER_MS
    beat = Process.objects.filter(pk=tables.heartbeat.process_id, beat_ms__gt=since_ms)
    try:
        if not beat.exists():
            return JsonResponse({"status": "down", "cause": "heartbeat"}, status=503)
    except Error:
        return JsonResponse({"status": "down", "cause": "database"}, status=503)
    if redis_fault():  # hands go on without it, a second behind
        return JsonResponse({"status": "degraded", "cause": "redis"})
    return JsonResponse({"status": "ok"})


def redis_fault() -> Exception | None:
    if not settings.REDIS_URL:
        return None
    import redis  # slow to import, and most sites do without

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2
        ) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # the last two: a bad URL option
        return error
    return None


class _WholeSite:
    """Counts the tables when it is asked, so that play pays nothing."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        open_tables = TableRow.objects.filter(closed_ms=None)
        late = TableRow.objects.filter(due_ms__lt=tables.now_ms() - OVERDUE_AFTER_MS)
        yield GaugeMetricFamily("ddz_tables", "Open tables on the site.", open_tables.count())
        yield GaugeMetricFamily(
            "ddz_overdue_deadlines", "Tables on the site that are past a deadline.", late.count()
        )


def metrics(request: HttpRequest) -> HttpResponse:
    """Answer the operator's Prometheus. Without the token there is no such page."""
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        return HttpResponseNotFound()
    text = generate_latest(REGISTRY)
    with suppress(Error):  # the process's own figures matter most when the database is down
        text += generate_latest(_WholeSite())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
