"""A season runs from midnight to midnight. The next is opened by a job, or by its first hand."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.ranked.models import RankedSettings, Season


def latest() -> Season | None:
    """Return the newest season. There is none until the first ranked hand."""
    return Season.objects.order_by("number").last()


def end_of(season: Season) -> datetime:
    return _midnight(season.started_at) + timedelta(days=RankedSettings.current().season_days)


def season_at(now: datetime) -> Season:
    last = latest()
    if last and now < end_of(last):
        return last
    number = last.number + 1 if last else 1
    with transaction.atomic():
        season, _ = Season.objects.get_or_create(
            number=number, defaults={"started_at": _midnight(now)}
        )
        Season.objects.filter(number__lt=number, ended_at=None).update(ended_at=season.started_at)
    return season


def end_if_due(now: datetime) -> None:
    if latest() and RankedSettings.current().is_on:
        season_at(now)


def _midnight(moment: datetime) -> datetime:
    local = timezone.localtime(moment, timezone.get_default_timezone())
    return local.replace(hour=0, minute=0, second=0, microsecond=0)
