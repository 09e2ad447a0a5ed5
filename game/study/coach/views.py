"""A hand's review, and playing it again. Each finds its hand only by `replays.ended_hand`."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts import links
from game.hands.replays import drawn_once, ended_hand, near_seat, replay_context
from game.hands.templatetags.hands import at_move
from game.hands.timeline import stretches
from game.hands.venues import is_secret
from game.study.coach.again import Again
from game.study.coach.chart import chart_of
from game.study.coach.report import report_on
from game.study.coach.telling import told
from game.study.table.serving import serve
from game.thinking.asking import ask, excuse
from game.thinking.worker import Unavailable

PANELS = "study/review/panels.html"


@require_safe
@vary_on_headers("HX-Request")
def page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the replay with its review, at the costliest moment; or to htmx, the review alone."""
    hand, seats = ended_hand(request, slug)
    seat = seats[near_seat(request, seats)]
    context = {"hand": hand, "seats": seats, "seat": seat, "is_own": seat.player == request.user}

    def draw() -> tuple[str, int]:
        report = ask(request, partial(report_on, states := hand.states(), seat.seat))
        numbers = {decision.number for decision in report.decisions}
        is_judged = stretches(move in numbers for move in range(len(states)))
        found = {
            "report": report,
            "told": told(report, seats),
            "between": [stretch.moves for stretch in is_judged if not stretch.value],
            "chart": chart_of(report.decisions),
        }
        costliest = report.costliest.number if report.costliest else 0
        return render_to_string(PANELS, context | found), costliest

    try:
        review, move = drawn_once(hand, seats, (PANELS, seat.seat, context["is_own"]), draw)
    except Unavailable as refusal:
        review, move = render_to_string(PANELS, context | {"excuse": excuse(refusal)}), 0
    if request.headers.get("HX-Request"):
        return HttpResponse(at_move(review, 0))
    whole = replay_context(request, hand, seats, move, cards="own") | {"review": review}
    return render(request, "hands/replay/page.html", whole)


def play_again(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    exercise = Again(request, hand, near_seat(request, seats))
    # A friend would be refused a hand that is secret.
    link = "" if is_secret(hand) else links.to_pass_on(request, exercise.path)
    return serve(exercise, {"link": link})
