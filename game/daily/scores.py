"""Matchpoints: each result is worth the share of the others that it beat, a tie counting half."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date, datetime
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from accounts.progress import streaks
from game.daily.choosing import DEALS
from game.daily.days import OUT_OF_THE_FIELD
from game.daily.models import Attempt, DealSet

Who = int | str  # a player's id, or a bot's level


class DayScore(NamedTuple):
    place: int | None  # none for one who has deals left to play
    who: Who
    percent: float
    deals: int


def field_of(deal_set: DealSet, viewer_id: int | None) -> QuerySet[Attempt]:
    """Find the results that are compared: the bots', and registered players' on the day.

    On the guests' deals, each viewer is alone with the bots.
    """
    finished = Attempt.objects.filter(
        deal__in=deal_set.deals, is_on_its_day=True, points__isnull=False, is_second_look=False
    )
    if deal_set.is_for_guests:
        return finished.filter(Q(player=None) | Q(player=viewer_id or 0))
    if deal_set.day.is_closed:
        return finished.filter(was_left_out=False)
    return finished.exclude(OUT_OF_THE_FIELD)


def matchpoints(points: int, field: Counter[int], *, is_in_it: bool) -> Fraction:
    beaten = sum(count for theirs, count in field.items() if theirs < points)
    return Fraction(2 * beaten + field[points] - is_in_it, 2 * (field.total() - is_in_it))


def as_percent(share: Fraction) -> float:
    return round(float(100 * share), 1)


class Scores:
    """The field of one set of deals, as it stands."""

    def __init__(self, deal_set: DealSet, viewer_id: int | None = None) -> None:
        self._is_final = deal_set.day.is_closed
        self._field = field_of(deal_set, viewer_id)
        rows = self._field.values_list("pk", "deal__number", "player", "bot_level", "points")
        self.points: dict[int, Counter[int]] = defaultdict(Counter)  # by deal
        self._results: dict[Who, dict[int, int]] = defaultdict(dict)
        self._attempt_ids = set()
        for pk, number, player_id, level, points in rows:
            assert points is not None
            self.points[number][points] += 1
            self._results[player_id or level][number] = points
            self._attempt_ids.add(pk)

    def share_of(self, attempt: Attempt) -> Fraction:
        """Score an attempt, even one outside the field: a second look, or one from the archive."""
        assert attempt.points is not None
        field = self.points[attempt.deal.number]
        return matchpoints(attempt.points, field, is_in_it=attempt.pk in self._attempt_ids)

    def listed(self, now: datetime) -> QuerySet[Attempt]:
        """Find the results that may be shown with a name. Every list of names starts here."""
        named = self._field.filter(player__deleted_at=None)
        return named.exclude(player__in=Player.objects.off_the_boards(now))

    def places(self, now: datetime, among: Collection[int] | None = None) -> list[DayScore]:
        """Rank the field. Equal scores share a place.

        Until the day closes, those with deals left come last, with their mean so far and no
        place. After that, a deal that was not played scores nothing.
        """
        shares = {
            (number, points): matchpoints(points, field, is_in_it=True)
            for number, field in self.points.items()
            for points in field
        }
        ids = set(self.listed(now).values_list("player", flat=True))
        if among is not None:
            ids &= set(among)
        counted = {
            who: DEALS if self._is_final else len(results)
            for who, results in self._results.items()
            if who in ids or isinstance(who, str)
        }
        means = {
            who: sum(shares[result] for result in self._results[who].items()) / Fraction(deals)
            for who, deals in counted.items()
        }
        places: list[DayScore] = []
        for who in sorted(means, key=lambda w: (-counted[w], -means[w], isinstance(w, str), w)):
            is_tied = places and means[places[-1].who] == means[who]
            place = places[-1].place if is_tied else len(places) + 1
            percent, deals = as_percent(means[who]), len(self._results[who])
            places.append(DayScore(place if counted[who] == DEALS else None, who, percent, deals))
        return places


def streak_of(player_id: int, today: date) -> int:
    """Count the days in a row with six deals played, of either set. Today cannot break it."""
    played = Attempt.objects.filter(player=player_id, is_on_its_day=True, points__isnull=False)
    whole = played.values("deal__day").annotate(deals=Count("pk")).filter(deals__gte=DEALS)
    return streaks.days_running(set(whole.values_list("deal__day", flat=True)), today)
