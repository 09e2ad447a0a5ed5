from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import conditional_page, require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from accounts.auth import guests
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import HtmxRequest, go_to, viewer
from game.tables.runtime.process import tables
from game.tables.state.clock import as_datetime
from game.tournaments.lifecycle import advancing, entries
from game.tournaments.models import Entry, Medals, Tournament
from game.tournaments.views import calls, scoreboard
from game.tournaments.views.situation import Situation

STANDINGS_PER_PAGE = 50
RESULTS_PER_PAGE = 10
RUNNING_SHOWN = 12
OWN_SHOWN = 3
NEWS_KEPT = timedelta(days=1)

Status = Tournament.Status


@require_safe
@conditional_page
def tournaments(request: HtmxRequest) -> HttpResponse:
    player = viewer(request)
    upcoming = Tournament.objects.filter(status=Status.OPEN).order_by("event__position", "event")
    running = Tournament.objects.filter(status=Status.RUNNING).order_by("-field_size", "-pk")
    winners = Prefetch("entries", Entry.objects.filter(place=1).select_related("player"), "winners")
    past = Tournament.objects.filter(status=Status.FINISHED).order_by("-ended_at", "-pk")
    context = {
        "own": _situations(_own(player), player) if player else [],
        "upcoming": _situations(upcoming, player),
        "running": _situations(running[:RUNNING_SHOWN], None),
        "page_obj": Paginator(past.prefetch_related(winners), RESULTS_PER_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return _page_or_parts(request, "tournaments/list.html", context, is_live=True)


@require_safe
@conditional_page
def tournament(request: HtmxRequest, slug: str) -> HttpResponse:
    it = _situation(request, slug)
    if it.is_awaited and it.table_path:
        return go_to(request, it.table_path)
    field = it.tournament.field().select_related("player")
    page = Paginator(field, STANDINGS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "it": it,
        "page_obj": page,
        "own_page": it.rank and (it.rank - 1) // STANDINGS_PER_PAGE + 1,
        "rows": scoreboard.rows(it, page),
        "own_seats": it.entry
        and it.entry.seats.exclude(points=None).select_related("hand").order_by("round"),
    }
    return _page_or_parts(request, "tournaments/page.html", context, is_live=it.is_live)


@require_safe
@never_cache
def panel(request: HtmxRequest, slug: str) -> HttpResponse:
    """What its tables show above the cards, and under a result. It takes a player onward."""
    it, is_under_result = _situation(request, slug), "result" in request.GET
    is_elsewhere = it.table_path != calls.page_of(request)
    if it.table_path and is_elsewhere and (it.is_awaited or is_under_result):
        return HttpResponseClientRedirect(it.table_path)
    context = {"it": it, "is_under_result": is_under_result}
    status = 200 if it.is_running else HTMX_STOP_POLLING
    return render(request, "tournaments/panel.html", context, status=status)


@require_POST
def sign_up(request: HtmxRequest, slug: str) -> HttpResponse:
    wanted = get_object_or_404(Tournament, slug=slug)
    try:
        player = guests.ensure_player(request)
        joined = entries.sign_up(wanted.pk, player.pk, _now()).tournament
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return go_to(request, wanted.get_absolute_url())
    advancing.advance(tables, joined)  # if it is now full, the next opens at once
    return go_to(request, joined.get_absolute_url())


@require_POST
def withdraw(request: HtmxRequest, slug: str) -> HttpResponse:
    wanted = get_object_or_404(Tournament, slug=slug)
    try:
        if player := viewer(request):
            entries.withdraw(wanted.pk, player.pk, _now())
            messages.success(request, _("You have withdrawn, and any entry fee is refunded."))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return go_to(request, wanted.get_absolute_url())
    return go_to(request, reverse("tournaments"))


def profile_context(player: Player, page_number: str | None) -> dict[str, object]:
    """For tournaments/profile.html; empty if the player has finished none."""
    finished = player.entries.filter(tournament__status=Status.FINISHED, withdrawal="")
    latest = finished.select_related("tournament").order_by("-tournament__ended_at", "-pk")
    page = Paginator(latest, RESULTS_PER_PAGE).get_page(page_number)
    if not page.paginator.count:
        return {}
    medals = Medals.objects.filter(player=player).first() or Medals()
    return {"places": page, "tally": medals.tally}


def _page_or_parts(
    request: HtmxRequest, template: str, context: Mapping[str, object], *, is_live: bool
) -> HttpResponse:
    """A page polls its own address. The browser keeps the answer, so no news is a 304."""
    base = "parts/content_only.html" if request.htmx else "base.html"
    status = HTMX_STOP_POLLING if request.htmx and not is_live else 200
    response = render(
        request, template, {**context, "base": base, "is_live": is_live}, status=status
    )
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, private=True, no_cache=True)
    if not request.htmx:
        add_never_cache_headers(response)
    return response


def _own(player: Player) -> Iterable[Tournament]:
    """Those that the player has entered, and that are running or have lately ended."""
    is_recent = Q(ended_at__gt=_now() - NEWS_KEPT) | Q(status=Status.RUNNING)
    entered = player.entries.exclude(withdrawal=Entry.Withdrawal.OWN).values("tournament")
    found = Tournament.objects.filter(is_recent, pk__in=entered)
    return found.order_by(F("ended_at").desc(nulls_first=True), "-pk")[:OWN_SHOWN]


def _situation(request: HttpRequest, slug: str) -> Situation:
    return Situation(get_object_or_404(Tournament, slug=slug), viewer(request), _now())


def _situations(found: Iterable[Tournament], player: Player | None) -> list[Situation]:
    return [Situation(each, player, _now()) for each in found]


def _now() -> datetime:
    return as_datetime(tables.now_ms())
