"""The ledger and the moderation log, which can only be read."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, grouped, player_column
from accounts.admin.export import Column, ExportingAdmin
from accounts.coins import statement
from accounts.models import ModerationEntry, Player, Reason, Transfer


class PlayerFilter(admin.SimpleListFilter):
    """Narrows the list to one player. It shows only once that player's page has linked here."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if (number := self.value()) is None:
            return []
        try:
            return [(number, Player.objects.get(pk=number).nickname)]
        except (ValueError, Player.DoesNotExist) as error:
            raise IncorrectLookupParameters(error) from error

    def queryset(self, request: HttpRequest, queryset: QuerySet[Transfer]) -> QuerySet[Transfer]:
        return queryset.filter(Q(source=self.value()) | Q(target=self.value()))


@admin.register(Transfer)
class TransferAdmin(ExportingAdmin[Transfer]):
    list_display = [
        *("id", "created_at", "reason", "payer", "payee"),
        grouped(Transfer, "amount"),
        *("about", "made_by"),
    ]
    list_filter = [PlayerFilter, "reason", "created_at"]
    ordering = ["-id"]
    sortable_by = ["id"]
    list_select_related = []
    search_fields = ["reference"]
    search_help_text = _("A whole nickname, or a reference such as a hand's id.")
    fields = [
        *("created_at", "reason", "amount", "payer", "source_balance", "payee", "target_balance"),
        *("about", "made_by", "key"),
    ]
    payer = player_column("source", _("payer"))
    payee = player_column("target", _("payee"))

    def export_columns(self) -> list[Column]:
        reasons = {reason.value: str(reason.label) for reason in Reason}
        names = statement.names_by_reference()
        return [
            Column("id", "ID"),
            Column("created_at", _("time")),
            Column("reason", _("reason"), reasons.get),
            Column("amount", _("amount")),
            Column("source_id", _("payer's number")),
            Column("source__nickname", _("payer")),
            Column("source_balance", _("payer's balance after")),
            Column("target_id", _("payee's number")),
            Column("target__nickname", _("payee")),
            Column("target_balance", _("payee's balance after")),
            Column("reference", _("reference"), lambda code: names.get(code, code)),
            Column("note", _("note")),
            Column("made_by__nickname", _("operator")),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return super().get_queryset(request).prefetch_related("source", "target", "made_by")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Q(reference=term) | Q(key=term)
        if player := Player.objects.named(term).first():
            found |= Q(source=player) | Q(target=player)
        return queryset.filter(found), False

    @admin.display(description=_("detail"))
    def about(self, row: Transfer) -> str:
        if url := statement.replay_url(row):
            return format_html('<a href="{}">{}</a>', url, row.reference)
        return " · ".join(filter(None, (row.reference, row.note)))


@admin.register(ModerationEntry)
class ModerationEntryAdmin(ReadOnlyAdmin[ModerationEntry]):
    list_display = fields = ("created_at", "operator", "action", "subject", "detail", "reason")
    list_filter = ["action", "created_at"]
    linked_filters = ("player",)
    list_select_related = ["player", "operator"]
    search_fields = ["player__nickname", "operator__nickname", "reason", "detail"]
    subject = player_column("player")
