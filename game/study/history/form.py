"""How well a player has been playing, and where the points go."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import line_chart
from game.hands.models import HandSeat
from game.study.coach import words
from game.study.coach.reasons import Fault
from game.study.history.findings import Area
from game.study.history.reviewing import LATEST
from game.study.models import Mistake

SMOOTHED_OVER = 5  # one hand has too few choices to say much
AREAS = {
    Area.BIDDING: pgettext_lazy("part of the game", "Bidding"),
    Area.LEADING: pgettext_lazy("part of the game", "Leading"),
    Area.FOLLOWING: pgettext_lazy("part of the game", "Following"),
    Area.PARTNER: pgettext_lazy("part of the game", "Helping your partner"),
    Area.ENDING: pgettext_lazy("part of the game", "The ending"),
}
LESSONS = {
    Area.BIDDING: "bidding",
    Area.LEADING: "combinations",
    Area.FOLLOWING: "beating",
    Area.PARTNER: "partner",
    Area.ENDING: "counting",
}


class Habit(NamedTuple):
    name: StrOrPromise
    times: int
    lesson: str | None


class Leak(NamedTuple):
    area: Area
    name: StrOrPromise
    lesson: str
    times: int
    percent: int  # of what all the mistakes cost


class Summary(NamedTuple):
    hands: int
    accuracy: int | None
    chart: line_chart.Chart | None
    habit: Habit | None
    leaks: list[Leak]  # the costliest first; none without a mistake


def summary_of(player_id: int) -> Summary | None:
    """Sum up a player's reviews. Show it to nobody else: it rests on private hands too."""
    finished = HandSeat.objects.filter(player=player_id, has_won__isnull=False).order_by("-hand")
    latest = finished.values_list("hand", "review__accuracy", "review__mistakes")[:LATEST]
    rows = [row for row in latest if row[2] is not None]
    if not rows:
        return None
    figures = [accuracy for _, accuracy, _ in reversed(rows) if accuracy is not None]
    smoothed = [
        round(fmean(figures[max(0, end - SMOOTHED_OVER) : end]))
        for end in range(1, len(figures) + 1)
    ]
    faults = Counter(fault for _, _, mistakes in rows for fault in mistakes)
    commonest = [(Fault(fault), times) for fault, times in faults.most_common(1)]
    habits = (Habit(words.FAULTS[f].name, times, words.FAULTS[f].lesson) for f, times in commonest)
    return Summary(
        len(rows),
        round(fmean(figures)) if figures else None,
        # A flat line at 100 would get an axis that goes above it.
        line_chart.of(smoothed) if min(smoothed, default=100) < 100 else None,
        next(habits, None),
        _leaks(finished.filter(hand__gte=rows[-1][0])),
    )


def _leaks(seats: QuerySet[HandSeat]) -> list[Leak]:
    by_area = Mistake.objects.filter(seat__in=seats).values_list("area")
    found = {area: (n, cost) for area, n, cost in by_area.annotate(Count("pk"), Sum("cost"))}
    if not (total := sum(cost for _, cost in found.values())):
        return []
    figures = {area: found.get(area, (0, 0)) for area in Area}
    leaks = [
        Leak(area, AREAS[area], LESSONS[area], times, round(100 * cost / total))
        for area, (times, cost) in figures.items()
    ]
    return sorted(leaks, key=lambda leak: -leak.percent)
