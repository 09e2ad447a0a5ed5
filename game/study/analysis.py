"""The master's verdict on every move of a hand, which a replay asks for."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.hands.replays import ended_hand
from game.study import review
from game.study.chart import chart_of
from game.thinking.asking import ask, excuse, remembered
from game.thinking.worker import Unavailable


@require_safe
def analysis(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    try:
        decisions = remembered(
            f"analysis:{slug}", lambda: ask(request, partial(review.review, hand.states()))
        )
    except Unavailable as refusal:
        return render(request, "study/ask_analysis.html", {"hand": hand, "excuse": excuse(refusal)})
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
