"""Clears away expired sessions, throttle counts, login links, sent forms and sightings."""

from datetime import datetime

from django.contrib.sessions.models import Session

from accounts.auth import sightings
from accounts.models import LoginLink, SentForm, Sighting, ThrottleCount

MOST_SESSIONS = 5000  # at a time, so that no move waits long for SQLite's write lock


def clear_expired(now: datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    Session.objects.filter(pk__in=expired.values("pk")[:MOST_SESSIONS]).delete()
    ThrottleCount.objects.filter(ends_at__lte=now).delete()
    LoginLink.objects.filter(ends_at__lte=now).delete()
    SentForm.objects.filter(sent_at__lte=now - SentForm.KEPT).delete()
    Sighting.objects.filter(seen_at__lte=now - sightings.KEPT).delete()
