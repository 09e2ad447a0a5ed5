"""The coach, and playing a hand again. An address finds its hand only by `replays.ended_hand`."""

from contextlib import suppress
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from game.hands.models import Hand, HandSeat
from game.hands.replays import ended_hand, near_seat
from game.hands.venues import is_secret
from game.study.chart import chart_of
from game.study.coach import accuracy, words
from game.study.coach.again import Again
from game.study.coach.report import Mistake, Report, report_on
from game.study.review import LEAST_COST
from game.study.table.serving import serve
from game.thinking.asking import ask, excuse, remembered
from game.thinking.worker import Unavailable

REVIEWED_AT_ONCE = 6


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    if hand.status != Hand.Status.FINISHED:
        return redirect("replay", slug)
    seat = seats[near_seat(request, seats)]
    try:
        report, why_none = _report(request, hand, seat.seat), ""
    except Unavailable as refusal:
        report, why_none = None, excuse(refusal)
    moments = report.moments if report else []
    context = {
        "hand": hand,
        "seats": seats,
        "seat": seat,
        "is_own": seat.player_id is not None and seat.player_id == request.user.pk,
        "wild_rank": hand.deal["wild_rank"],
        "report": report,
        "excuse": why_none,
        "chart": report and chart_of(report.turns),
        "moments": [_told(moment, seats) for moment in moments],
        "gap": round(100 * LEAST_COST),
        "link": _for_friends(
            request, hand, f"{reverse('play_again', args=[slug])}?seat={seat.seat}"
        ),
    }
    return render(request, "study/coach.html", context)


@require_safe
def moments(request: HttpRequest, slug: str) -> HttpResponse:
    """Render the marks on a replay's timeline. Nobody asked for them, so no refusal is shown."""
    hand, seats = ended_hand(request, slug)
    report = None
    with suppress(Unavailable):
        report = _report(request, hand, near_seat(request, seats))
    return render(request, "study/moments.html", {"report": report})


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


def _told(moment: Mistake, seats: list[HandSeat]) -> dict[str, object]:
    view, reason, to_beat = moment.view, moment.reason, moment.to_beat
    assert view.seat is not None
    return {
        "it": moment,
        "before": moment.decision.number - 1,
        "why": reason and words.sentence(reason, view),
        "others": [
            (seats[other], view.counts[other]) for other in view.rules.seats_after(view.seat)
        ],
        "holder": to_beat and seats[to_beat.seat],
    }


def _for_friends(request: HttpRequest, hand: Hand, path: str) -> str:
    """Make a link that another device can open; none if a friend would be refused the hand."""
    if is_secret(hand):
        return ""
    return links.to_pass_on(request, path)
