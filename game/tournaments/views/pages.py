from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import F, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth import guests, throttle
from accounts.club import maintenance
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import HtmxRequest, View, fresh_page, go_to, viewer
from game.tables.runtime.process import tables
from game.tables.seating import admission, seats
from game.tables.state.snapshot import Table
from game.tables.views.table import page_context
from game.tournaments.lifecycle import advancing, entries, rounds, scoring
from game.tournaments.models import Entry, Medals, Seat, Tournament
from game.tournaments.venue import EventVenue
from game.tournaments.views.field import Field
from game.tournaments.views.scoreboard import Sheet
from game.tournaments.views.situation import Situation

RESULTS_PER_PAGE = 10
RUNNING_SHOWN = 12
OWN_SHOWN = 3
NEWS_KEPT = timedelta(days=1)
WRONG_CODES = throttle.Limit("event_code", 100, timedelta(minutes=10))  # a club shares one address

Status = Tournament.Status


@fresh_page
def tournaments(request: HttpRequest) -> HttpResponse:
    player_id, now = request.user.pk, tables.now()
    own = recent_fields([player_id], now).get(player_id, []) if player_id else []
    context = {
        "own": [Situation(field, player_id, now) for field in own],
        "upcoming": _judged(request, upcoming_fields()),
        "running": [Situation(field, None, now) for field in running_fields()],
        "page_obj": past_results(request.GET.get("page")),
    }
    return render(request, "tournaments/list.html", context)


@fresh_page
def tournament(request: HttpRequest, slug: str) -> HttpResponse:
    (it,) = _judged(request, [Field.of(get_object_or_404(Tournament, slug=slug))])
    if it.summons:
        return redirect(it.summons)
    sheet = Sheet(it.field, request.GET.get("page"), it.now)
    context = {"it": it, "own_seats": own_seats(it), **sheet.context(it)}
    context["typed_code"] = request.GET.get("code", "")  # a link may bring it
    return render(request, "tournaments/page.html", context)


@queued_as(Errand.TO_A_TABLE)
@fresh_page
def waiting_table(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a table's page with no table yet, so that the first round takes no page load."""
    wanted, player = get_object_or_404(Tournament, slug=slug), viewer(request)
    entry = player and wanted.is_live and wanted.remaining().filter(player=player).first()
    if not player or not entry or entry.removed_in:
        return redirect(wanted)
    now_ms = tables.now_ms()
    table = Table(
        id="",
        venue=EventVenue.slug,
        tournament_slug=slug,
        setup=rounds.setup_of(wanted),
        since_ms=now_ms,
        seats=(seats.newcomer(player, now_ms, tally=entry.score), None, None),
    )
    context = {**page_context(request, table), "tournament": wanted}
    return render(request, "tournaments/waiting_table.html", context)


def _button(act: Callable[[HtmxRequest, Tournament], HttpResponse]) -> View:
    """Make the view of a POST about one tournament, whose page shows any refusal."""

    @require_POST
    def view(request: HtmxRequest, slug: str) -> HttpResponse:
        wanted = get_object_or_404(Tournament, slug=slug)
        try:
            return act(request, wanted)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return go_to(request, wanted.get_absolute_url())

    return view


@_button
def sign_up(request: HtmxRequest, wanted: Tournament) -> HttpResponse:
    code = request.POST.get("code", "")
    if not wanted.scheduled_at:
        maintenance.refuse_new_games(request)
    if wanted.event.needs_code:
        throttle.check(request, WRONG_CODES)
        entries.demand_code(wanted.event, code)
        throttle.forgive(request, WRONG_CODES)
    joined = advancing.join(tables, wanted.pk, guests.ensure_player(request).pk, code)
    return go_to(request, joined.get_absolute_url())


@_button
def check_in(request: HtmxRequest, wanted: Tournament) -> HttpResponse:
    entries.check_in(wanted.pk, request.user.pk or 0, tables.now())
    # The button may be on any page, which stays; the player's socket brings what follows.
    return HttpResponse(status=204) if request.htmx else redirect(wanted)


@_button
def withdraw(request: HtmxRequest, wanted: Tournament) -> HttpResponse:
    if player := viewer(request):
        entries.withdraw(wanted.pk, player.pk, tables.now())
        messages.success(request, _("You have withdrawn, and any entry fee is refunded."))
    return go_to(request, reverse("tournaments"))


@require_POST
def get_ready(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    wanted = get_object_or_404(Tournament, slug=slug)
    if request.user.pk:
        scoring.get_ready(wanted.pk, request.user.pk, number, tables.now())
    return HttpResponse()


def profile_context(player: Player, page_number: str | None) -> dict[str, object]:
    """Give the context of tournaments/profile.html, which is empty until one is finished."""
    finished = player.entries.filter(tournament__status=Status.FINISHED, withdrawal="")
    latest = finished.select_related("tournament").order_by("-tournament__ended_at", "-pk")
    page = Paginator(latest, RESULTS_PER_PAGE).get_page(page_number)
    if not page.paginator.count:
        return {}
    medals = Medals.objects.filter(player=player).first() or Medals()
    return {"places": page, "tally": medals.tally}


def upcoming_fields() -> list[Field]:
    upcoming = Tournament.objects.filter(status=Status.OPEN).order_by("event__position", "event")
    return Field.of_each(upcoming.select_related("event"))


def running_fields() -> list[Field]:
    running = Tournament.objects.filter(status=Status.RUNNING).order_by("-field_size", "-pk")
    return Field.of_each(running[:RUNNING_SHOWN])


def recent_fields(player_ids: Collection[int], now: datetime) -> dict[int, list[Field]]:
    """Find each player's tournaments that are running or have lately ended."""
    is_recent = Q(tournament__ended_at__gt=now - NEWS_KEPT) | Q(tournament__status=Status.RUNNING)
    entered = Entry.objects.filter(is_recent, player__in=player_ids)
    entered = entered.exclude(withdrawal=Entry.Withdrawal.OWN)
    latest_first = entered.order_by(F("tournament__ended_at").desc(nulls_first=True), "-tournament")
    own: dict[int, list[int]] = {}
    for player_id, pk in latest_first.values_list("player", "tournament").distinct():
        if len(shown := own.setdefault(player_id, [])) < OWN_SHOWN:
            shown.append(pk)
    wanted = Tournament.objects.filter(pk__in={pk for shown in own.values() for pk in shown})
    fields = {field.tournament.pk: field for field in Field.of_each(wanted)}
    return {player_id: [fields[pk] for pk in shown] for player_id, shown in own.items()}


def past_results(page_number: str | None) -> Page[Any]:
    winners = Prefetch("entries", Entry.objects.filter(place=1).select_related("player"), "winners")
    past = Tournament.objects.filter(status=Status.FINISHED).order_by("-ended_at", "-pk")
    return Paginator(past.prefetch_related(winners), RESULTS_PER_PAGE).get_page(page_number)


def own_seats(it: Situation) -> QuerySet[Seat]:
    if not it.entry or not it.tournament.started_at:
        return Seat.objects.none()
    scored = Seat.objects.filter(entry=it.entry.pk).exclude(points=None)
    return scored.select_related("hand").order_by("round")


def _judged(request: HttpRequest, fields: list[Field]) -> list[Situation]:
    player = viewer(request) or admission.would_be_guest()
    is_busy = bool(entries.in_a_tournament([player.pk]))
    return [
        Situation(field, player.pk, tables.now()).judge(player, is_in_a_tournament=is_busy)
        for field in fields
    ]
