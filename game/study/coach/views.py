"""A hand's review, and playing it again. Each finds its hand only by `replays.ended_hand`."""

from contextlib import suppress
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from accounts import links
from game.hands.models import Hand
from game.hands.replays import ended_hand, near_seat, replay_context
from game.hands.timeline import stretches
from game.hands.venues import is_secret
from game.study.coach import accuracy
from game.study.coach.again import Again
from game.study.coach.chart import chart_of
from game.study.coach.report import Report, report_on
from game.study.coach.telling import told
from game.study.table.serving import serve
from game.thinking.asking import ask, excuse, remembered
from game.thinking.worker import Unavailable

REVIEWED_AT_ONCE = 6


@require_safe
@vary_on_headers("HX-Request")
def page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the replay with its review, at the costliest moment; or to htmx, the review alone."""
    hand, seats = ended_hand(request, slug)
    states, seat = hand.states(), seats[near_seat(request, seats)]
    context: dict[str, object] = {"hand": hand, "seats": seats, "seat": seat}
    opening_move = 0
    try:
        report = _report(request, hand, seat.seat)
    except Unavailable as refusal:
        context["excuse"] = excuse(refusal)
    else:
        opening_move = report.costliest.number if report.costliest else 0
        numbers = {decision.number for decision in report.decisions}
        is_judged = stretches(move in numbers for move in range(len(states)))
        context |= {
            "report": report,
            "told": told(report, seats),
            "between": [stretch.moves for stretch in is_judged if not stretch.value],
            "chart": chart_of(report.decisions),
        }
    if request.headers.get("HX-Request"):
        return render(request, "study/review/panels.html", context)
    context |= replay_context(request, hand, seats, opening_move, cards="own")
    return render(request, "study/review/page.html", context)


def play_again(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    exercise = Again(request, hand, near_seat(request, seats))
    return serve(exercise, {"link": _for_friends(request, hand, exercise.path)})


@require_POST
def catch_up(request: HttpRequest) -> HttpResponse:
    """Review a few of the viewer's own hands. The fragment asks again while that gets on."""
    if (player_id := request.user.pk) is None:
        raise Http404
    has_got_on = False
    with suppress(Unavailable):
        for seat in accuracy.unreviewed(player_id)[:REVIEWED_AT_ONCE]:
            accuracy.keep(seat, _report(request, seat.hand, seat.seat))
            has_got_on = True
    form = accuracy.summary_of(player_id)
    context = {"form_of_play": form, "goes_on": has_got_on and form and form.is_behind}
    return render(request, "study/accuracy.html", context)


def _report(request: HttpRequest, hand: Hand, seat: int) -> Report:
    key = f"coach:{hand.slug}:{seat}"
    return remembered(key, lambda: ask(request, partial(report_on, hand.states(), seat)))


def _for_friends(request: HttpRequest, hand: Hand, path: str) -> str:
    """Make a link that another device can open; none if a friend would be refused the hand."""
    if is_secret(hand):
        return ""
    return links.to_pass_on(request, path)
