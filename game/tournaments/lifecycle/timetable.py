"""Keeps one tournament of each event open for sign-ups."""

from datetime import datetime, time, timedelta

from django.db.models import Min, Q
from django.utils import timezone

from game import slugs
from game.realtime.clock import as_datetime
from game.realtime.heartbeat import GRACE_MS, STALLED_AFTER_MS
from game.realtime.models import Process
from game.tournaments.models import Event, Tournament

TIME_TO_RETURN = timedelta(minutes=1)  # after an outage, before a set time is made up for
TIME_TO_CHECK_IN = timedelta(minutes=5)  # likewise, if it has a check-in as long
LATEST_START = timedelta(hours=1)  # after its set time; by then people have stopped waiting


def open_next(event: Event, now: datetime) -> None:
    """Open a tournament, unless one is open already or the event will not be held again."""
    terms, scheduled_at = event.terms(), next_time(event, now)
    if event.is_offered and terms.stages and (scheduled_at or event.start == Event.Start.WHEN_FULL):
        tournament = Tournament(
            slug=slugs.new_slug(), event=event, scheduled_at=scheduled_at, due_at=scheduled_at
        )
        tournament.terms = terms
        Tournament.objects.bulk_create([tournament], ignore_conflicts=True)


def open_missing(now: datetime) -> None:
    """Open a tournament for each event that lacks one, not having been saved in the admin."""
    offered = Event.objects.filter(~Q(start=Event.Start.ONCE) | Q(once_at__gt=now), is_offered=True)
    for event in offered.exclude(tournaments__status=Tournament.Status.OPEN):
        open_next(event, now)


def next_time(event: Event, now: datetime) -> datetime | None:
    """Find the next set time that has not been used up, by a cancellation for instance."""
    past = event.tournaments.exclude(status=Tournament.Status.OPEN).filter(scheduled_at__gt=now)
    used = set(past.values_list("scheduled_at", flat=True))
    if event.start in (Event.Start.DAILY, Event.Start.WEEKLY) and event.daily_at is not None:
        moment = _next(event.daily_at, _weekday(event), now)
        while moment in used:
            moment = _next(event.daily_at, _weekday(event), moment)
        return moment
    if event.start == Event.Start.ONCE and event.once_at and event.once_at not in used:
        return event.once_at if event.once_at > now else None
    return None


def site_up_since(now_ms: int) -> datetime | None:
    """Find since when some process has served without a break, if any has been heard from."""
    alive = Process.objects.filter(beat_ms__gte=now_ms - STALLED_AFTER_MS)
    since_ms = alive.aggregate(since=Min("healthy_since_ms"))["since"]
    return None if since_ms is None else as_datetime(since_ms)


def start_after_outage(tournament: Tournament, up_since: datetime, now: datetime) -> datetime:
    """Choose when one that is due should start, so that an outage keeps nobody out of it."""
    due_at, scheduled_at = tournament.due_at, tournament.scheduled_at
    assert due_at
    if scheduled_at is None:
        return up_since + timedelta(milliseconds=GRACE_MS) if up_since > due_at else due_at
    if now - due_at > LATEST_START:
        at = timezone.localtime(scheduled_at).time()
        return _next(at, _weekday(tournament.event), now + TIME_TO_RETURN)
    check_in = min(timedelta(seconds=tournament.terms.check_in_s), TIME_TO_CHECK_IN)
    needed = max(TIME_TO_RETURN, check_in)
    # Once it has been put off, only missing the new time puts it off again.
    has_suffered = up_since > due_at - (needed if due_at == scheduled_at else timedelta())
    return up_since + needed if has_suffered else due_at


def _weekday(event: Event) -> int | None:
    return event.weekday if event.start == Event.Start.WEEKLY else None


def _next(at: time, weekday: int | None, after: datetime) -> datetime:
    zone = timezone.get_default_timezone()
    today = timezone.localdate(after, zone)
    dates = (today + timedelta(days=days) for days in range(9))
    moments = (datetime.combine(day, at, zone) for day in dates if weekday in (None, day.weekday()))
    # Through UTC, since a local time that summer time skips or repeats equals no other.
    instants = (as_datetime(int(moment.timestamp()) * 1000) for moment in moments)
    return next(instant for instant in instants if instant > after)
