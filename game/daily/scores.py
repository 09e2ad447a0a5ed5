"""Matchpoints: each result is worth the share of the others that it beat, a tie counting half."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import Player
from game.daily.choosing import DEALS
from game.daily.models import Attempt, Day

Who = int | str  # a player's id, or a bot's level


class Place(NamedTuple):
    place: int
    who: Who
    percent: float
    deals: int


def field_of(day: Day) -> QuerySet[Attempt]:
    """The results that others are compared with: the bots', and registered players' on the day."""
    finished = Attempt.objects.filter(deal__day=day, is_on_its_day=True, points__isnull=False)
    return (
        finished.filter(was_guest=False)
        if day.is_closed
        else finished.exclude(player__is_guest=True)
    )


def matchpoints(points: int, field: Counter[int], *, is_in_it: bool) -> Fraction:
    beaten = sum(count for theirs, count in field.items() if theirs < points)
    return Fraction(2 * beaten + field[points] - is_in_it, 2 * (field.total() - is_in_it))


def as_percent(share: Fraction) -> float:
    return round(float(100 * share), 1)


class Scores:
    """One day's field, as it stands."""

    def __init__(self, day: Day) -> None:
        rows = field_of(day).values_list("pk", "deal__number", "player", "bot_level", "points")
        self.points: dict[int, Counter[int]] = defaultdict(Counter)  # by deal
        self._results: dict[Who, dict[int, int]] = defaultdict(dict)
        self._attempt_ids = set()
        for pk, number, player_id, level, points in rows:
            assert points is not None
            self.points[number][points] += 1
            self._results[player_id or level][number] = points
            self._attempt_ids.add(pk)

    def share_of(self, attempt: Attempt) -> Fraction:
        """Also for one that is not in the field: a guest's, or one from the archive."""
        assert attempt.points is not None
        field = self.points[attempt.deal.number]
        return matchpoints(attempt.points, field, is_in_it=attempt.pk in self._attempt_ids)

    def places(self, now: datetime, among: Collection[int] | None = None) -> list[Place]:
        """A deal that was not played scores nothing. Equal scores share a place."""
        shares = {
            (number, points): matchpoints(points, field, is_in_it=True)
            for number, field in self.points.items()
            for points in field
        }
        players = Player.objects.filter(pk__in=[w for w in self._results if isinstance(w, int)])
        listed = players.filter(deleted_at=None).exclude(pk__in=Player.objects.off_the_boards(now))
        if among is not None:
            listed = listed.filter(pk__in=among)
        ids = set(listed.values_list("pk", flat=True))
        totals = {
            who: sum(shares[result] for result in results.items()) / Fraction(DEALS)
            for who, results in self._results.items()
            if who in ids or isinstance(who, str)
        }
        places: list[Place] = []
        for who in sorted(totals, key=lambda who: (-totals[who], isinstance(who, str), who)):
            is_tied = places and totals[places[-1].who] == totals[who]
            place = places[-1].place if is_tied else len(places) + 1
            places.append(Place(place, who, as_percent(totals[who]), len(self._results[who])))
        return places


def streak_of(player_id: int, today: date) -> int:
    """Days in a row with all deals played. Today cannot break it."""
    played = Attempt.objects.filter(player=player_id, is_on_its_day=True, points__isnull=False)
    whole = played.values("deal__day").annotate(deals=Count("pk")).filter(deals=DEALS)
    days = set(whole.values_list("deal__day", flat=True))
    last, streak = today if today in days else today - timedelta(days=1), 0
    while last - timedelta(days=streak) in days:
        streak += 1
    return streak
