"""The master's verdict on every move of a hand, which a replay asks for."""

from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from typing import TypeVar

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.auth import throttle
from game.hands.replays import ended_hand
from game.study import review
from game.study.chart import chart_of

T = TypeVar("T")
ANALYSES = throttle.Limit("analysis", 30, timedelta(minutes=10))  # of hands not in the cache
ANALYSIS_KEPT_S = 24 * 3600
ANALYSIS_WAIT_S = 2
# However many ask, a process analyses one hand at a time, so that its tables keep moving.
analyst = Lock()


@require_safe
def analysis(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    decisions = worked_out(request, ANALYSES, slug, lambda: review.review(hand.states()))
    if decisions is None:
        return render(request, "study/ask_analysis.html", {"hand": hand, "is_busy": True})
    costliest = review.costliest(decisions)
    context = {
        "seats": seats,
        "wild_rank": hand.deal["wild_rank"],
        "decisions": [(decision, seats[decision.made.event.seat]) for decision in decisions],
        "costliest": costliest,
        "culprit": costliest and seats[costliest.made.event.seat],
        "chart": chart_of(decisions),
    }
    return render(request, "study/analysis.html", context)


def worked_out(
    request: HttpRequest, limit: throttle.Limit, subject: str, work: Callable[[], T]
) -> T | None:
    """Return the work's result, cached, or None if the analyst is busy. May raise Throttled."""
    key = f"{limit.name}:{subject}"
    found: T | None = cache.get(key)
    if found is not None:
        return found
    throttle.check(request, limit)
    if not analyst.acquire(timeout=ANALYSIS_WAIT_S):
        return None
    try:
        return cache.get_or_set(key, work, ANALYSIS_KEPT_S)
    finally:
        analyst.release()
