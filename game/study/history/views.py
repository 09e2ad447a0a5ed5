from functools import partial
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import fresh_page
from game.hands.models import HandSeat
from game.study.history import hand_list, reviewing
from game.study.history.findings import findings_in
from game.thinking.asking import ask, excuse
from game.thinking.worker import Unavailable

HANDS_PER_PAGE = 10
REVIEWED_AT_ONCE = 3
_CATCHING_UP = "study/history/catching_up.html"


@fresh_page
def hands(request: HttpRequest, pk: int) -> HttpResponse:
    """List a player's hands; to htmx, when it filters or turns the list, without the page."""
    is_own, filters = request.user.pk == pk, hand_list.Filters(request.GET)
    player = request.user if is_own else get_object_or_404(Player, pk=pk, deleted_at=None)
    chosen = filters.chosen()
    seats, next_before = hand_list.page_of(pk, chosen, is_own=is_own, size=HANDS_PER_PAGE)
    context = {"is_own": is_own, "chosen": chosen, "seats": seats, "next_before": next_before}
    context["latest"] = reviewing.LATEST
    if request.headers.get("HX-Target") == "hand-page":
        return render(request, "study/history/hand_page.html", context)
    unreviewed = is_own and len(reviewing.unreviewed(pk))
    whole = context | {"player": player, "filters": filters, "unreviewed": unreviewed}
    return render(request, "study/history/hands.html", whole)


@require_POST
def catch_up(request: HttpRequest) -> HttpResponse:
    """Review a few of the viewer's own hands. The fragment asks again until none is left."""
    if (player_id := request.user.pk) is None:
        return HttpResponseClientRefresh()
    left = reviewing.unreviewed(player_id)
    found = list(islice(reviewing.open_to_review(left), REVIEWED_AT_ONCE + 1))
    if left and not found:
        return render(request, _CATCHING_UP, {"are_secret": True})
    if seats := found[:REVIEWED_AT_ONCE]:
        try:
            findings = ask(request, partial(findings_in, reviewing.as_played(seats)))
        except Unavailable as refusal:
            return render(request, _CATCHING_UP, {"excuse": excuse(refusal)})
        reviewing.keep(player_id, {s.pk: each for s, each in zip(seats, findings, strict=True)})
    if len(found) > len(seats):
        return render(request, _CATCHING_UP, {"unreviewed": len(left) - len(seats)})
    return trigger_client_event(HttpResponse(), "reviewed")


@require_POST
def star(request: HttpRequest, slug: str) -> HttpResponse:
    """Star one of the viewer's hands, or with no `on` unstar it. Sent twice, it does the same."""
    if request.user.pk is None:
        return HttpResponseClientRefresh()
    own = HandSeat.objects.filter(player=request.user.pk, has_won__isnull=False)
    seat, is_on = get_object_or_404(own, hand__slug=slug), "on" in request.GET
    try:
        hand_list.set_star(seat, is_on=is_on)
    except Refusal:
        raise Http404 from None
    return render(request, "study/history/star.html", {"slug": slug, "is_on": is_on})
