"""Clears away sessions, throttle counts, login links and sightings that have run out."""

from datetime import datetime

from django.contrib.sessions.models import Session

from accounts.auth import sightings
from accounts.models import LoginLink, Sighting, ThrottleCount

MOST_SESSIONS = 5000  # at a time, so that no move waits long for SQLite's write lock


def clear_expired(now: datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    Session.objects.filter(pk__in=expired.values("pk")[:MOST_SESSIONS]).delete()
    ThrottleCount.objects.filter(ends_at__lte=now).delete()
    LoginLink.objects.filter(ends_at__lte=now).delete()
    Sighting.objects.filter(seen_at__lte=now - sightings.KEPT).delete()
