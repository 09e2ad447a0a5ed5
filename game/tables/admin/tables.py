"""Live tables. Neither cards nor seeds are shown here: an operator may be playing."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.admin.base import ReadOnlyAdmin, player_url, render_page, require
from accounts.admin.measures import Measure
from accounts.languages import local_name
from accounts.models import Player
from accounts.refusals import Refusal
from game.hands.admin import VenueFilter
from game.realtime.clock import as_datetime
from game.tables.models import Claim, TableRow
from game.tables.play import interventions
from game.tables.runtime.process import tables
from game.tables.state import store
from game.tables.state.snapshot import Occupant, Stage

logger = logging.getLogger(__name__)
STAGES = {
    Stage.WAITING: pgettext_lazy("stage of a table", "Between hands"),
    Stage.SHUFFLING: pgettext_lazy("stage of a table", "Shuffling"),
    Stage.PLAYING: pgettext_lazy("stage of a table", "Playing"),
    Stage.CLOSED: pgettext_lazy("stage of a table", "Closed"),
}


class VoidForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=200)
    hand = forms.CharField(widget=forms.HiddenInput, required=False)


@admin.register(TableRow)
class TableAdmin(ReadOnlyAdmin[TableRow]):
    list_display = ["id", "place", "stage", "players", "waiting_since", "links"]
    list_filter = [VenueFilter, "room"]
    list_per_page = 50
    ordering = ["asked_ms"]
    sortable_by = ()
    search_fields = ["id"]
    search_help_text = _("A whole nickname, or the id of a hand or a table.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[TableRow]:
        return super().get_queryset(request).filter(closed_ms=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[TableRow], search_term: str
    ) -> tuple[QuerySet[TableRow], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        seated = Claim.objects.filter(player__in=Player.objects.named(term)).values("table")
        by_id = Q(pk__startswith=term) if len(term) >= 4 else Q()  # the log gives only the start
        return queryset.filter(by_id | Q(hand__slug=term) | Q(pk__in=seated)), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.void_view)
        return [path("<slug:table_id>/void/", view, name="tables_void"), *super().get_urls()]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        may_void = request.user.has_perm("tables.void_table")
        return [*self.list_display, *["void"] * may_void]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return self.get_list_display(request)

    @admin.display(description=_("played at"))
    def place(self, row: TableRow) -> str:
        return local_name(interventions.remains(row).setup)

    @admin.display(description=_("status"))
    def stage(self, row: TableRow) -> str:
        with suppress(store.Damaged):
            return str(STAGES[store.load(row.pk).stage])
        return format_html("<strong>{}</strong>", gettext("Damaged: it cannot go on"))

    @admin.display(description=_("players"))
    def players(self, row: TableRow) -> str:
        table = interventions.remains(row)
        lines = [(_who(who), _marks(who)) for _, who in table.occupants()]
        lines += [(_who(who), gettext("Waiting for a seat")) for who in table.bench]
        return format_html_join(SafeString("<br>"), "{} <small>{}</small>", lines)

    @admin.display(description=_("waiting since"))
    def waiting_since(self, row: TableRow) -> str:
        if not (since_ms := max(row.asked_ms, interventions.remains(row).since_ms)):
            return self.get_empty_value_display()
        return f"{timezone.localtime(as_datetime(since_ms)):%Y-%m-%d %H:%M:%S}"

    @admin.display(description=_("table"))
    def links(self, row: TableRow) -> str:
        return format_html('<a href="{}">{}</a>', reverse("table", args=[row.pk]), _("Watch"))

    @admin.display(description=_("action"))
    def void(self, row: TableRow) -> str:
        url = reverse("admin:tables_void", args=[row.pk])
        return format_html('<a href="{}">{}</a>', url, _("Void and close"))

    def void_view(self, request: HttpRequest, table_id: str) -> HttpResponse:
        require(self, request, "tables.void_table")
        row, hand = get_object_or_404(TableRow, pk=table_id), interventions.running_hand(table_id)
        data = request.POST if request.method == "POST" else None
        form = VoidForm(data, initial={"hand": hand and hand.slug})
        if form.is_valid():
            try:
                self._void(request, row, **form.cleaned_data)
            except Refusal as refusal:
                self.message_user(request, str(refusal), "warning")
            else:
                self.message_user(request, _("The table is closed, and no coins have moved."))
            return redirect("admin:tables_tablerow_changelist")
        facts = [
            (column.short_description, column(row))  # type: ignore[attr-defined]
            for column in (self.place, self.stage, self.players, self.waiting_since)
        ]
        context = {"title": f"{_('Void and close')} · {row.pk}", "form": form, "facts": facts}
        return render_page(self, request, "admin/tables/void.html", **context)

    def _void(self, request: HttpRequest, row: TableRow, reason: str, hand: str) -> None:
        with transaction.atomic():
            # In the hand's history, which outlasts the table's.
            voided: Any = interventions.void(tables, row.pk, hand) or row
            self.log_change(request, voided, reason)
        logger.warning("table %s hand %s voided by player %s", row.pk, hand, request.user.pk)


class LiftLock(Measure):
    title = _("Lift the escape lock")
    explanation = _("The player may return to the hand, and the count of escapes starts again.")
    permission = "tables.lift_lock"

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return Claim.objects.filter(pk=player.pk, is_locked=True).exists()

    def carry_out(self, order: moderation.Order) -> None:
        interventions.lift_lock(tables, order)


def _who(occupant: Occupant) -> str:
    if not occupant.player_id:
        return occupant.name
    link = '<a href="{}"><bdi>{}</bdi></a>'
    return format_html(link, player_url(occupant.player_id), occupant.name)


def _marks(occupant: Occupant) -> str:
    escapes = occupant.absence.escapes
    marks = [
        (not occupant.player_id, gettext("Bot")),
        (not occupant.presence.is_connected, gettext("Offline")),
        (escapes, gettext("Escapes: %(count)d") % {"count": escapes}),
        (occupant.absence.is_locked, gettext("Locked for escaping")),
    ]
    return " · ".join(mark for holds, mark in marks if holds)


def present_seat(player: Player) -> dict[str, Any]:
    """Say where the player is now, for a player's page."""
    claim = Claim.objects.filter(pk=player.pk).select_related("table").first()
    if not (claim and claim.table):
        return {"claim": claim}
    table = interventions.remains(claim.table)
    seat = table.seat_of(player.pk)
    marks = "" if seat is None else _marks(table.occupant(seat))
    return {"claim": claim, "place": local_name(table.setup), "marks": marks}
