"""Hands, new players and coins, by day."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import Case, Count, Q, QuerySet, Sum, When
from django.utils import timezone

from accounts import line_chart
from accounts.models import Player, Reason, Transfer
from game.hands.models import Hand

DAYS = 30
OUT_OF_ORDER = timedelta(days=1)  # a row may be stamped a little before one with a lower id


class Series(NamedTuple):
    dates: list[date]
    figures: list[int]

    @property
    def chart(self) -> line_chart.Chart | None:
        return line_chart.of(self.figures)

    @property
    def today(self) -> int:
        return self.figures[-1]

    @property
    def total(self) -> int:
        return sum(self.figures)

    @property
    def newest_first(self) -> list[tuple[date, int]]:
        return list(zip(self.dates, self.figures, strict=True))[::-1]


class Flow(NamedTuple):
    """Coins that moved between the house and the players. A hand moves some only if a bot plays."""

    reason: str
    made: int
    lost: int


class Coins(NamedTuple):
    held: Series  # by all players, at the end of each day
    flows: list[Flow]

    @property
    def total(self) -> Flow:
        return Flow("", sum(f.made for f in self.flows), sum(f.lost for f in self.flows))


def hands(now: datetime) -> Series:
    dealt = _by_day(Hand.objects.all(), "started_at", now)
    return _counted(dealt.filter(status=Hand.Status.FINISHED), now)


def new_players(now: datetime) -> Series:
    return _counted(_by_day(Player.objects.people(), "joined_at", now), now)


def coins(now: datetime) -> Coins:
    rows = _by_day(Transfer.objects.all(), "created_at", now).values_list("day", "reason")
    sums = rows.filter(Q(source=None) | Q(target=None)).annotate(
        made=Sum("amount", filter=Q(source=None), default=0),
        lost=Sum("amount", filter=Q(target=None), default=0),
    )
    nets = [0] * DAYS
    made: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for day, reason, paid_out, taken_in in sums:
        nets[day] += paid_out - taken_in
        made[reason] += paid_out
        lost[reason] += taken_in
    held_now = Player.objects.aggregate(coins=Sum("coins", default=0))["coins"]
    held = list(accumulate(nets, initial=held_now - sum(nets)))[1:]
    flows = [Flow(str(each.label), made[each], lost[each]) for each in Reason if each in made]
    return Coins(Series(_dates(now), held), flows)


def _dates(now: datetime) -> list[date]:
    today = timezone.localdate(now)
    return [today - timedelta(days=ago) for ago in reversed(range(DAYS))]


def _by_day(rows: QuerySet[Any], field: str, now: datetime) -> QuerySet[Any]:
    """Keep the rows of those days, and give each its `day`, from 0.

    Times have no index, but ids rise with them, so older rows are not read. SQLite would truncate
    each time to a date in Python, so the days are told apart by their midnights.
    """
    zone = timezone.get_current_timezone()
    midnights = [datetime.combine(day, time(), zone) for day in _dates(now)]
    older = rows.filter(**{f"{field}__lt": midnights[0] - OUT_OF_ORDER}).order_by("-pk")
    last_older = older.values_list("pk", flat=True).first() or 0
    days = [When(**{f"{field}__gte": start}, then=day) for day, start in enumerate(midnights)]
    recent = rows.filter(pk__gt=last_older, **{f"{field}__gte": midnights[0]})
    return recent.annotate(day=Case(*reversed(days)))  # type: ignore[no-any-return]


def _counted(rows: QuerySet[Any], now: datetime) -> Series:
    counts = dict(rows.values_list("day").annotate(Count("pk")))
    return Series(_dates(now), [counts.get(day, 0) for day in range(DAYS)])
