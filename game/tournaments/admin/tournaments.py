"""A tournament's page, from which an evening is run."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts import links, nicknames
from accounts.admin import export
from accounts.admin.base import ReadOnlyAdmin, operator_of, render_page, require
from accounts.club import roster
from accounts.models import Player
from accounts.refusals import Refusal
from game.tables.runtime.process import tables
from game.tournaments.admin import orders, results
from game.tournaments.admin.evening import Evening
from game.tournaments.lifecycle import directing
from game.tournaments.models import Tournament
from game.tournaments.views.field import Field
from game.tournaments.views.projector import path_to_enter
from game.tournaments.views.situation import Situation

NAME = forms.CharField(max_length=nicknames.MOST_UNITS)
LONGEST_REASON = 200


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    change_form_template = "admin/tournaments/tournament.html"
    list_display = fields = (
        "name",
        "status",
        "scheduled_at",
        "started_at",
        "ended_at",
        "players",
        "round",
    )
    list_filter = ["status", "event"]
    search_fields = ["=slug", "event__name_zh", "event__name_en"]

    @admin.display(description=_("Name of the event"))
    def name(self, tournament: Tournament) -> str:
        return tournament.name

    @admin.display(description=_("field size"), ordering="field_size")
    def players(self, tournament: Tournament) -> int:
        return tournament.field_size or tournament.field().count()

    def get_urls(self) -> list[URLPattern]:
        order = self.admin_site.admin_view(self.order)
        csv = self.admin_site.admin_view(self.results)
        walk_in = self.admin_site.admin_view(require_POST(self.walk_in))
        return [
            path("<int:pk>/walk-in/", walk_in, name="tournaments_walk_in"),
            path("<int:pk>/results.csv", csv, name="tournaments_results"),
            path("<int:pk>/do/<slug:name>/", order, name="tournaments_order"),
            path("<int:pk>/do/<slug:name>/<int:entry_id>/", order, name="tournaments_order"),
            *super().get_urls(),
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        tournament, page = options["obj"], request.GET.get("page", "")
        code = tournament.event.code if tournament.event.needs_code else ""
        context |= {
            "title": tournament.name,
            "subtitle": None,
            "evening": Evening(Field.of(tournament), operator_of(request), page, tables.now()),
            "code": code,
            "link": links.to_pass_on(request, path_to_enter(tournament, code)),
        }
        return super().render_change_form(request, context, *args, **options)

    def order(
        self, request: HttpRequest, pk: int, name: str, entry_id: int | None = None
    ) -> HttpResponse:
        """Carry out an order on a POST. A GET asks the operator to confirm it."""
        order = (orders.FOR_TOURNAMENT if entry_id is None else orders.FOR_ENTRY).get(name)
        if order is None:
            raise Http404
        tournament, entry = self._tournament(request, pk, order.permission), None
        if entry_id is not None:
            entry = get_object_or_404(tournament.entries.exclude(player=None), pk=entry_id)
        if request.method == "POST":
            deed = partial(order.carry_out, entry or tournament)
            player = entry.player if entry else None
            is_done = self._carry_out(request, tournament, order.title, player, deed)
            if is_done and entry and not order.asks_first:  # back to the same row of a long list
                return _back(request, tournament, f"entry-{entry.pk}")
        elif order.asks_first and order.is_offered(entry or tournament):
            context = {
                "title": f"{order.title} · {entry or tournament}",
                "name": name,
                "order": order,
                "entry": entry,
                "it": Situation(Field.of(tournament), None, tables.now()),
                "absent": tournament.field().filter(is_checked_in=False).select_related("player"),
            }
            return render_page(self, request, "admin/tournaments/order.html", **context)
        return _back(request, tournament)

    def walk_in(self, request: HttpRequest, pk: int) -> HttpResponse:
        tournament = self._tournament(request, pk, orders.RUN)
        try:
            player = roster.one(NAME.clean(request.POST.get("nickname")))
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            deed = partial(directing.seat_walk_in, pk, player.pk, tables.now())
            self._carry_out(request, tournament, _("Seat a walk-in"), player, deed)
        return _back(request, tournament)

    def _tournament(self, request: HttpRequest, pk: int, *permissions: str) -> Tournament:
        require(self, request, *permissions)
        return get_object_or_404(Tournament, pk=pk)

    def _carry_out(
        self,
        request: HttpRequest,
        tournament: Tournament,
        title: StrOrPromise,
        player: Player | None,
        deed: Callable[[], bool],
    ) -> bool:
        """Do the deed, log it, and tell the operator how it went."""
        reason = "".join(filter(str.isprintable, request.POST.get("reason", "")))[:LONGEST_REASON]
        named = {"deed": f"{title} · {player}" if player else title}
        try:
            with tables.transaction():
                if is_done := deed():
                    # Without the nickname, which deleting the account must not leave behind.
                    words = (str(title), f"#{player.pk}" if player else "", reason.strip())
                    self.log_change(request, tournament, " · ".join(filter(None, words)))
        except Refusal as refusal:
            messages.error(request, _("Not done: %(deed)s. %(why)s") % (named | {"why": refusal}))
            return False
        if is_done:
            messages.success(request, _("Done: %(deed)s") % named)
        else:
            messages.warning(request, _("There was nothing left to do: %(deed)s") % named)
        return is_done

    def results(self, request: HttpRequest, pk: int) -> HttpResponse:
        tournament = self._tournament(request, pk)
        day = timezone.localdate(tournament.started_at or tournament.scheduled_at)
        self.log_change(request, tournament, str(_("Results as CSV")))
        return export.download(f"results-{day}-{tournament.slug}.csv", results.rows(tournament))


def _back(request: HttpRequest, tournament: Tournament, row: str | None = None) -> HttpResponse:
    page = "admin:tournaments_tournament_change"
    return redirect(reverse(page, args=[tournament.pk], query=request.GET, fragment=row))
