"""Tells a signed-up player, on whatever page, that the tournament is starting or is off."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.views.common import HtmxRequest, viewer
from game.tables.runtime.process import tables
from game.tables.state.clock import as_datetime
from game.tournaments.models import Tournament
from game.tournaments.views.situation import Situation

OFTEN_S, SELDOM_S = 2, 30
TIME_TO_READ_S = 10


def page_of(request: HtmxRequest) -> str:
    """The path of the page that an htmx request came from."""
    try:
        return urlsplit(request.htmx.current_url or "").path
    except ValueError:
        return ""


def context_for(player: Player | None, page: str) -> dict[str, Any]:
    """Empty unless the player is in a tournament, or signed up for one."""
    if player is None:
        return {}
    entries = player.entries.filter(
        withdrawal="", place=None, tournament__status__in=Tournament.LIVE
    ).select_related("tournament")
    soonest_first = entries.order_by(
        F("tournament__started_at").asc(nulls_last=True),
        F("tournament__due_at").asc(nulls_last=True),
    )
    now = as_datetime(tables.now_ms())
    found = [Situation(entry.tournament, player, now) for entry in soonest_first]
    if not found:
        return {}
    it = found[0]
    is_near = it.is_running or it.seconds_to_go or any(not s.tournament.scheduled_at for s in found)
    if page == it.tournament.get_absolute_url():
        news = ""  # that page says more
    elif it.is_running:
        news = "earlier_hand" if it.is_in_earlier_hand else "running"
    else:
        news = "soon" if it.seconds_to_go else ""
    every_s = OFTEN_S if is_near else SELDOM_S
    return {
        "it": it,
        "news": news,
        "every_s": every_s,
        "shown": f"{it.tournament.slug}.{news}.{every_s}",
    }


def _called_off(request: HtmxRequest) -> dict[str, Any]:
    """Empty unless the page was waiting for a tournament that has been called off since."""
    slug = request.GET.get("shown", "").partition(".")[0]
    if not slug.isalnum():
        return {}
    tournament = Tournament.objects.filter(slug=slug, status__in=Tournament.CALLED_OFF).first()
    if tournament is None or page_of(request) == tournament.get_absolute_url():
        return {}
    it = Situation(tournament, viewer(request), as_datetime(tables.now_ms()))
    return {"it": it, "news": "off", "every_s": TIME_TO_READ_S, "shown": ""} if it.entry else {}


@require_safe
@never_cache
def call(request: HtmxRequest) -> HttpResponse:
    context = context_for(viewer(request), page_of(request))
    it = context.get("it")
    if it and it.is_awaited and it.table_path != page_of(request):
        return HttpResponseClientRedirect(it.table_path)
    if not context.get("news"):
        context = _called_off(request) or context
    if context and context["shown"] == request.GET.get("shown"):
        return HttpResponse(status=204)
    return render(request, "tournaments/call.html", context)
