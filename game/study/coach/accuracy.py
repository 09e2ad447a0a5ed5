"""A player's accuracy over time. Hands are reviewed when the player asks, never during play."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from accounts import line_chart
from accounts.coins import ledger
from game.hands.models import HandSeat
from game.study.coach import words
from game.study.coach.reasons import Fault
from game.study.coach.report import Report
from game.study.models import Review

CATCH_UP = 30  # the latest hands, which are reviewed if they have not been
SHOWN = 100
SMOOTHED_OVER = 5  # one hand has too few choices to say much


class Habit(NamedTuple):
    name: StrOrPromise
    times: int
    lesson: str | None


class Summary(NamedTuple):
    hands: int
    accuracy: int | None
    chart: line_chart.Chart | None
    habit: Habit | None
    is_behind: bool


def unreviewed(player_id: int) -> QuerySet[HandSeat]:
    finished = HandSeat.objects.filter(player=player_id, has_won__isnull=False).order_by("-hand")
    latest = list(finished.values_list("pk", flat=True)[:CATCH_UP])
    return finished.filter(pk__in=latest, review=None).select_related("hand")


@transaction.atomic
def keep(seat: HandSeat, report: Report) -> None:
    assert seat.player_id
    if ledger.lock_player(seat.player_id).is_active:  # not deleted meanwhile
        faults = [mistake.reason.fault for mistake in report.mistakes if mistake.reason]
        Review.objects.get_or_create(
            seat=seat, defaults={"accuracy": report.accuracy, "mistakes": faults}
        )


def summary_of(player_id: int) -> Summary | None:
    """Sum up a player's reviews. Show it to nobody else: it rests on private hands too."""
    reviews = Review.objects.filter(seat__player=player_id).exclude(accuracy=None)
    rows = list(reviews.order_by("-seat__hand").values_list("accuracy", "mistakes")[:SHOWN])
    is_behind = unreviewed(player_id).exists()
    if not rows:
        return Summary(0, None, None, None, is_behind) if is_behind else None
    figures = [accuracy or 0 for accuracy, _ in reversed(rows)]
    smoothed = [
        round(fmean(figures[max(0, end - SMOOTHED_OVER) : end]))
        for end in range(1, len(figures) + 1)
    ]
    faults = Counter(Fault(fault) for _, mistakes in rows for fault in mistakes)
    habits = (Habit(words.FAULTS[f], n, words.LESSONS.get(f)) for f, n in faults.most_common(1))
    # A flat line at 100 would get an axis that goes above it.
    chart = line_chart.of(smoothed) if min(smoothed) < 100 else None
    return Summary(len(rows), round(fmean(figures)), chart, next(habits, None), is_behind)
