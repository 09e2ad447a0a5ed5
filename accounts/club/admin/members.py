from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import codes, links, nicknames
from accounts.admin.base import EditingAdmin, ReadOnlyAdmin, never, operator_of, player_column
from accounts.club import members
from accounts.club.models import EntryCode, Membership, SiteSettings

BATCH = 500
SHORTEST_CODE = 6


class Deciding:
    """Adds the actions that admit and keep out, to a list whose rows have the players' keys."""

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return operator_of(request).has_perm("club.decide_membership")

    @admin.action(description=_("Admit as members"), permissions=["decide"])
    def admit(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        count = _decide(request, rows, Membership.Status.ADMITTED)
        messages.success(request, news_of_admitting(count))

    @admin.action(description=_("Keep out: decline, or end the membership"), permissions=["decide"])
    def keep_out(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        count = _decide(request, rows, Membership.Status.REFUSED)
        text = ngettext(
            "%(count)d player is kept out while the site is for members. Operators never are.",
            "%(count)d players are kept out while the site is for members. Operators never are.",
            count,
        )
        messages.success(request, text % {"count": count})


def news_of_admitting(count: int) -> str:
    text = ngettext(
        "%(count)d player is a member now.", "%(count)d players are members now.", count
    )
    return text % {"count": count}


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


class EntryCodeForm(forms.ModelForm[EntryCode]):
    def clean_code(self) -> str:
        code = codes.plain(self.cleaned_data["code"])
        if len(code) < SHORTEST_CODE or not code.isascii():
            raise ValidationError(_("A code has at least 6 characters, from A to Z and 0 to 9."))
        return code


@admin.register(EntryCode)
class EntryCodeAdmin(EditingAdmin[EntryCode]):
    form = EntryCodeForm
    fields = ["label", "code", "most_uses", "expires_at", "is_withdrawn"]
    list_display = ["label", "code", "uses", "most_uses", "expires_at", "is_usable"]
    search_fields = ["label", "code"]
    has_delete_permission = never

    def get_queryset(self, request: HttpRequest) -> QuerySet[EntryCode]:
        usable = EntryCode.usable(timezone.now()).filter(pk=OuterRef("pk"))
        return super().get_queryset(request).annotate(is_usable=Exists(usable))

    @admin.display(description=_("can be used"), boolean=True)
    def is_usable(self, code: Any) -> bool:
        return bool(code.is_usable)

    def save_model(self, request: HttpRequest, obj: EntryCode, form: Any, change: bool) -> None:
        obj.save(update_fields=list(form.fields) if change else None)  # it may just have been used

    def response_post_save_add(self, request: HttpRequest, obj: EntryCode) -> Any:
        return redirect("admin:club_entrycode_change", obj.pk)  # which shows the code's link

    def render_change_form(
        self, request: Any, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if (code := options["obj"]) and request.method != "POST":
            entrance = reverse("entrance", query={"code": code.code})
            context["link"] = links.to_pass_on(request, entrance)
        context["is_needed"] = SiteSettings.current().is_for_members
        return super().render_change_form(request, context, *args, **options)
