from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import nicknames
from accounts.admin.base import ReadOnlyAdmin, operator_of, player_column
from accounts.club import members
from accounts.club.models import Membership

BATCH = 500


class Deciding:
    """Two actions, for a list whose rows have the players' keys."""

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return operator_of(request).has_perm("club.decide_membership")

    @admin.action(description=_("Admit as members"), permissions=["decide"])
    def admit(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        count = _decide(request, rows, Membership.Status.ADMITTED)
        text = ngettext(
            "%(count)d player is a member now.", "%(count)d players are members now.", count
        )
        messages.success(request, text % {"count": count})

    @admin.action(description=_("Keep out: decline, or end the membership"), permissions=["decide"])
    def keep_out(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        count = _decide(request, rows, Membership.Status.REFUSED)
        text = ngettext(
            "%(count)d player is kept out while the site is for members. Operators never are.",
            "%(count)d players are kept out while the site is for members. Operators never are.",
            count,
        )
        messages.success(request, text % {"count": count})


def _decide(request: HttpRequest, rows: QuerySet[Any], status: Membership.Status) -> int:
    ids, operator = list(rows.values_list("pk", flat=True)), operator_of(request)
    return sum(
        members.decide(ids[start : start + BATCH], status, operator, timezone.now())
        for start in range(0, len(ids), BATCH)
    )


@admin.register(Membership)
class MembershipAdmin(Deciding, ReadOnlyAdmin[Membership]):
    actions = ["admit", "keep_out"]  # type: ignore[assignment]
    list_display = fields = ("who", "status", "introduction", "code", "decided_by", "changed_at")
    list_display_links = None
    list_filter = ["status"]
    list_select_related = ["player", "code", "decided_by"]
    ordering = ["-status", "-changed_at"]  # those who wait come first
    search_fields = ["player__nickname_key"]
    who = player_column("player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Membership], search_term: str
    ) -> tuple[QuerySet[Membership], bool]:
        return queryset.filter(player__nickname_key__contains=nicknames.key_of(search_term)), False
