"""/healthz, for whatever watches over a process."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse

from game.realtime.heartbeat import DEAD_AFTER_MS
from game.realtime.models import Process
from game.tables.runtime.process import tables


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
