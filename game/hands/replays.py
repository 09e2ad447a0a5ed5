import json
from collections.abc import Callable
from datetime import timedelta
from threading import Lock
from typing import TypeVar

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.auth import throttle
from accounts.refusals import Withheld
from game import engine, previews, wording
from game.engine.rules import SEATS
from game.hands.export import proof_of, record_of
from game.hands.models import Hand, HandSeat
from game.hands.timeline import Timeline, states_of
from game.study import review
from game.study.chart import chart_of
from game.tables.venues import place_of, venue_of

T = TypeVar("T")

ANALYSES = throttle.Limit("analysis", 30, timedelta(minutes=10))  # of hands not in the cache
ANALYSIS_KEPT_S = 24 * 3600
ANALYSIS_WAIT_S = 2
# However many ask, a process analyses one hand at a time, so that its tables keep moving.
analyst = Lock()


@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    timeline = Timeline(hand.opening_state(), hand.actions(), seats)
    end, move = timeline.end, number_in(request, "move", timeline.last) or 0
    seat = near_seat(request, seats)
    context = {
        "hand": hand,
        "timeline": timeline,
        "deal": end.deal,
        "rules": end.rules,
        "move": move,
        "previous": max(move - 1, 0),
        "next": min(move + 1, timeline.last),
        "sides": timeline.sides_from(seat),
        "near_seat": seat,
        "proof": proof_of(hand).as_dict(),
        "link_preview": _preview(request, hand, seats),
        "may_report": request.user.is_authenticated
        and any(s.player and s.player.is_active and s.player != request.user for s in seats),
    }
    if end.phase is engine.Phase.FINISHED and hand.status == Hand.Status.FINISHED:
        context |= _itemised(engine.settle(end), seats)
    return render(request, "hands/replay/page.html", context)


@require_safe
def record(request: HttpRequest, slug: str) -> HttpResponse:
    text = json.dumps(record_of(*ended_hand(request, slug)).as_dict(), ensure_ascii=False)
    headers = {"Content-Disposition": f'attachment; filename="ddz-{slug}.json"'}
    return HttpResponse(f"{text}\n", content_type="application/json", headers=headers)


@require_safe
def analysis(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)

    def work() -> list[review.Decision]:
        return review.review(states_of(hand.opening_state(), hand.actions()))

    decisions = worked_out(request, ANALYSES, slug, work)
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
    """From the cache, or else by the one analyst; None if it is busy. May raise Throttled."""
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


def ended_hand(request: HttpRequest, slug: str) -> tuple[Hand, list[HandSeat]]:
    """The one way to a hand from these pages: a running one is as good as absent."""
    ended = Hand.objects.exclude(status=Hand.Status.RUNNING).select_related("room")
    hand = get_object_or_404(ended, slug=slug)
    if why := venue_of(hand).why_not_replay(hand, request.user.pk):
        raise Withheld(why)
    venue_of(hand).note_reader(request, hand)
    return hand, list(hand.seats.select_related("player").order_by("seat"))


def number_in(request: HttpRequest, name: str, most: int) -> int | None:
    try:
        return max(0, min(int(request.GET.get(name, "")), most))
    except ValueError:
        return None


def near_seat(request: HttpRequest, seats: list[HandSeat]) -> int:
    """The one that the address names, else the viewer's, else the first person's."""
    if (named := number_in(request, "seat", SEATS[-1])) is not None:
        return named
    people = [seat for seat in seats if seat.player_id]
    own = [seat for seat in people if seat.player_id == request.user.pk]
    return (own or people or seats)[0].seat


def _preview(request: HttpRequest, hand: Hand, seats: list[HandSeat]) -> previews.LinkPreview:
    """No card and no result; and of a hand that is not public, not even who played."""
    title = f"{_('Replay')} · {place_of(hand)}"
    names = [seat.name for seat in seats] if venue_of(hand).is_public else []
    return previews.of(request, title, [*names, _("Watch the hand, move by move.")])


def _itemised(settlement: engine.Settlement, seats: list[HandSeat]) -> dict[str, object]:
    return {
        "settlement": settlement,
        "factors": [
            (wording.CAUSES[cause], times, None if farmer is None else seats[farmer])
            for cause, times, farmer in settlement.factors
        ],
        "limits": [
            wording.LIMITS[limit] % {"name": seats[seat].name}
            for limit, seat in settlement.adjustments
        ],
    }
