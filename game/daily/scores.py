"""The scores of one set of deals, as one viewer sees them.

A large field is tallied once in a while, for all viewers. The viewer's own results, and whose
name may be shown, are always read afresh.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import Player
from accounts.progress import streaks
from game.bots import Level
from game.daily.choosing import DEALS
from game.daily.days import OUT_OF_THE_FIELD
from game.daily.models import Attempt, DealSet
from game.daily.tally import Standing, Tally, Who, matchpoints

PLACES_SHOWN = 30
LARGE_FIELD = 50
KEPT_FOR = timedelta(seconds=15)

_kept: dict[tuple[date, bool], tuple[datetime, Tally]] = {}


class DayScore(NamedTuple):
    place: int | None  # none for one who has deals left to play
    who: Who
    percent: float
    deals: int


class Places(NamedTuple):
    shown: list[DayScore]  # the first few, and the viewer's
    size: int


def field_of(deal_set: DealSet, viewer_id: int | None) -> QuerySet[Attempt]:
    """Find the results that are compared: the bots', and registered players' on the day.

    On the guests' deals, each viewer is alone with the bots.
    """
    finished = Attempt.objects.filter(
        deal__in=deal_set.deals, is_on_its_day=True, points__isnull=False, is_second_look=False
    )
    if deal_set.is_for_guests:
        # A union, since SQLite answers an OR by reading every guest's.
        bots, own = (finished.filter(player=who).values("pk") for who in (None, viewer_id or 0))
        return Attempt.objects.filter(pk__in=bots.union(own))
    if deal_set.day.is_closed:
        return finished.filter(was_left_out=False)
    return finished.exclude(OUT_OF_THE_FIELD)


def as_percent(share: Fraction) -> float:
    return round(float(100 * share), 1)


def share_just_now(attempt: Attempt) -> Fraction:
    """Score a result against its one deal. A table waits for this, so no tally is made."""
    assert attempt.points is not None
    field = field_of(attempt.deal.deal_set, attempt.player_id).filter(deal=attempt.deal)
    others = field.exclude(pk=attempt.pk).values_list("points").annotate(Count("pk"))
    return matchpoints(attempt.points, Counter(dict(others)), is_in_it=False)


class Scores:
    def __init__(self, deal_set: DealSet, now: datetime, viewer_id: int | None = None) -> None:
        self._field, self._now, self._viewer_id = field_of(deal_set, viewer_id), now, viewer_id or 0
        self._tally = self._latest_tally(deal_set)
        own = list(self._field.filter(player=self._viewer_id).values_list(*_RESULT, "pk"))
        self._own = {number: points for number, points, _ in own}
        self._tallied_ids = {pk for number, _, pk in own if self._has_own(number)}

    def points_on(self, number: int) -> Counter[int]:
        """Count how many have each result on a deal."""
        is_new = number in self._own and not self._has_own(number)
        return self._tally.points[number] + Counter([self._own[number]] if is_new else [])

    def share_of(self, attempt: Attempt) -> Fraction:
        """Score the viewer's attempt, even a second look or one from the archive."""
        assert attempt.points is not None
        field = self._tally.points[attempt.deal.number]
        return matchpoints(attempt.points, field, is_in_it=attempt.pk in self._tallied_ids)

    def listed(self) -> QuerySet[Attempt]:
        """Find the results that may be shown with a name. Every list of names starts here."""
        named = self._field.filter(player__deleted_at=None)
        return named.exclude(player__in=Player.objects.off_the_boards(self._now))

    def places(self, among: Collection[int] | None = None) -> Places:
        """Rank the field, or these players and the bots. Equal scores share a place."""
        ranked = self._ranked(among)
        own = self._tally.standing_with(self._viewer_id, self._own) if self._own else None
        if own:
            insort(ranked, own)
        wanted = sorted({*ranked[:PLACES_SHOWN], *([own] if own else [])})
        ids = [each.who for each in wanted if not each.is_bot]
        named = set(self.listed().filter(player__in=ids).values_list("player", flat=True))
        shown = [each for each in wanted if each.is_bot or each.who in named]
        for each in set(wanted).difference(shown):
            del ranked[bisect_left(ranked, each)]
        return Places([_score(each, ranked) for each in shown], len(ranked))

    def _ranked(self, among: Collection[int] | None) -> list[Standing]:
        """List all but the viewer, the best first."""
        standings, ranked = self._tally.standings, self._tally.in_order.copy()
        if own := standings.get(self._viewer_id):
            del ranked[bisect_left(ranked, own)]
        if among is None:
            return ranked
        others: set[Who] = {*among, *Level} - {self._viewer_id}
        return sorted(standings[who] for who in others if who in standings)

    def _has_own(self, number: int) -> bool:
        return self._tally.has(self._viewer_id, number)

    def _latest_tally(self, deal_set: DealSet) -> Tally:
        global _kept
        key = (deal_set.day.date, deal_set.day.is_closed)
        _kept = fresh = {
            key: (at, tally) for key, (at, tally) in _kept.items() if abs(self._now - at) < KEPT_FOR
        }
        if key in fresh and not deal_set.is_for_guests:
            return fresh[key][1]
        rows = list(self._field.values_list("player", "bot_level", *_RESULT))
        people = {player_id for player_id, *_ in rows}
        tally = Tally(
            ((player_id or level, number, points) for player_id, level, number, points in rows),
            people - set(self.listed().values_list("player", flat=True).distinct()),
            is_final=deal_set.day.is_closed,
        )
        if len(people) > LARGE_FIELD:
            _kept = fresh | {key: (self._now, tally)}
        return tally


_RESULT: tuple[str, ...] = ("deal__number", "points")


def _score(standing: Standing, ranked: list[Standing]) -> DayScore:
    place = None if standing.deals_left else bisect_left(ranked, standing[:2]) + 1
    return DayScore(place, standing.who, round(-standing.minus_percent, 1), standing.deals)


def streak_of(player_id: int, today: date) -> int:
    """Count the days in a row with six deals played, of either set. Today cannot break it."""
    played = Attempt.objects.filter(player=player_id, is_on_its_day=True, points__isnull=False)
    whole = played.values("deal__day").annotate(deals=Count("pk")).filter(deals__gte=DEALS)
    return streaks.days_running(set(whole.values_list("deal__day", flat=True)), today)
