"""A tournament's page, from which an evening is run."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.admin import export
from accounts.admin.base import ReadOnlyAdmin
from accounts.refusals import Refusal
from game.tables.runtime.process import tables
from game.tournaments.admin import orders, results
from game.tournaments.lifecycle import operating
from game.tournaments.models import Entry, Event, Tournament
from game.tournaments.views.field import Field
from game.tournaments.views.projector import link_to_enter
from game.tournaments.views.situation import Situation

LONGEST_REASON = 200


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    actions = ["cancel"]  # type: ignore[assignment]
    change_form_template = "admin/tournaments/tournament.html"
    list_display = fields = (
        "slug",
        "event",
        "status",
        "scheduled_at",
        "started_at",
        "ended_at",
        "players",
        "round",
    )
    list_filter = ["status", "event"]
    search_fields = ["=slug"]

    @admin.display(description=_("field size"), ordering="field_size")
    def players(self, tournament: Tournament) -> int:
        """Of one that has not started, its sign-ups."""
        return tournament.field_size or tournament.field().count()

    def get_urls(self) -> list[URLPattern]:
        order = self.admin_site.admin_view(self.order)
        csv = self.admin_site.admin_view(self.results)
        return [
            path("<int:pk>/results.csv", csv, name="tournaments_results"),
            path("<int:pk>/do/<slug:name>/", order, name="tournaments_order"),
            path("<int:pk>/do/<slug:name>/<int:entry_id>/", order, name="tournaments_order"),
            *super().get_urls(),
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        def offered(among: dict[str, orders.Order], subject: object) -> dict[str, orders.Order]:
            return {
                name: order
                for name, order in among.items()
                if request.user.has_perm(order.permission) and order.is_offered(subject)
            }

        tournament = options["obj"]
        code = tournament.event.code if tournament.event.admission == Event.Admission.CODE else ""
        context |= {
            "title": tournament.name,
            "subtitle": None,
            "it": Situation(Field.of(tournament), None, orders.now()),
            "code": code,
            "link": link_to_enter(request, tournament, code),
            "orders": offered(orders.FOR_TOURNAMENT, tournament),
            "entrants": [
                (each, results.state_of(each), each.player and offered(orders.FOR_ENTRY, each))
                for each in results.entries_of(tournament)
            ],
        }
        return super().render_change_form(request, context, *args, **options)

    def order(
        self, request: HttpRequest, pk: int, name: str, entry_id: int | None = None
    ) -> HttpResponse:
        """A GET only asks."""
        order = (orders.FOR_TOURNAMENT if entry_id is None else orders.FOR_ENTRY).get(name)
        if order is None:
            raise Http404
        if not (self.has_view_permission(request) and request.user.has_perm(order.permission)):
            raise PermissionDenied
        tournament, entry = get_object_or_404(Tournament, pk=pk), None
        if entry_id is not None:
            entry = get_object_or_404(tournament.entries.exclude(player=None), pk=entry_id)
        deed = f"{order.title}: {entry.name}" if entry else str(order.title)
        if request.method == "POST":
            self._carry_out(request, order, tournament, entry, deed)
        elif order.asks_first and order.is_offered(entry or tournament):
            context = self.admin_site.each_context(request) | {
                "title": deed,
                "opts": self.opts,
                "order": order,
                "entry": entry,
                "it": Situation(Field.of(tournament), None, orders.now()),
                "absent": tournament.field().filter(is_checked_in=False).select_related("player"),
            }
            return render(request, "admin/tournaments/order.html", context)
        return redirect("admin:tournaments_tournament_change", pk)

    def _carry_out(
        self,
        request: HttpRequest,
        order: orders.Order,
        tournament: Tournament,
        entry: Entry | None,
        deed: str,
    ) -> None:
        reason = "".join(filter(str.isprintable, request.POST.get("reason", "")))[:LONGEST_REASON]
        try:
            with tables.transaction():
                if order.carry_out(entry or tournament):
                    # Without the nickname, which deleting the account must not leave behind.
                    whom = f"#{entry.player_id}" if entry else ""
                    words = filter(None, (str(order.title), whom, reason.strip()))
                    self.log_change(request, tournament, " · ".join(words))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("Done: %(deed)s") % {"deed": deed})

    def results(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        tournament = get_object_or_404(Tournament, pk=pk)
        day = timezone.localdate(tournament.started_at or tournament.scheduled_at)
        self.log_change(request, tournament, str(_("Results as CSV")))
        return export.download(f"results-{day}-{tournament.slug}.csv", results.rows(tournament))

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.cancel_tournament")

    @admin.action(description=_("Cancel, and refund everyone"), permissions=["cancel"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        live = chosen.filter(status__in=Tournament.LIVE)
        if live and "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {
                "title": _("Cancel, and refund everyone"),
                "opts": self.opts,
                "live": live,
            }
            return render(request, "tournaments/admin_cancel.html", context)
        cancelled = [each for each in live if operating.cancel(tables, each.pk)]
        for each in cancelled:
            self.log_change(request, each, str(Tournament.Status.CANCELLED.label))
        self.message_user(
            request, _("Tournaments cancelled: %(count)d.") % {"count": len(cancelled)}
        )
        return None
