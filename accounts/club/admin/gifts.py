"""The page that gives coins to many. It shows who would be paid, and then asks."""

from datetime import timedelta
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin.amounts import AmountField
from accounts.admin.base import ReadOnlyAdmin, grouped, operator_of, player_column, require
from accounts.club import door, gifts
from accounts.club.admin.fields import PlayersField
from accounts.club.models import Gift, Membership, SiteSettings
from accounts.models import Player, Reason
from accounts.models.base import MOST_COINS_AT_ONCE

NAMES_SHOWN = 100
LATELY = timedelta(days=7)


class GiftForm(forms.Form):
    occasion = forms.CharField(
        label=_("Occasion"),
        max_length=100,
        help_text=_("Shown on the statement. Nobody is paid twice for one occasion."),
        widget=forms.TextInput({"class": "vTextField"}),
    )
    amount = AmountField(label=_("Coins for each"), min_value=1, max_value=MOST_COINS_AT_ONCE)
    group = forms.ChoiceField(
        label=_("To whom"),
        choices=[
            ("listed", _("Those listed below")),
            ("lately", _("All who came in the last 7 days")),
            ("members", _("All members")),
            ("registered", _("All registered players")),
            ("everyone", _("Everyone, guests too")),
        ],
    )
    names = PlayersField(_("Nicknames"), is_previewed=True)

    def clean(self) -> None:
        if self.errors:
            return
        if self.cleaned_data["group"] == "listed" and not self.cleaned_data["names"]:
            self.add_error("names", _("List at least one player."))
        elif self.cleaned_data["group"] != "listed" and self.cleaned_data["names"]:
            self.add_error("group", _("Choose those listed below, or empty the list."))

    def chosen(self) -> QuerySet[Player]:
        players, now = Player.objects.people().filter(deleted_at=None), timezone.now()
        if self.cleaned_data["group"] == "listed":
            return players.filter(pk__in=[each.pk for each in self.cleaned_data["names"]])
        groups = {
            "lately": Q(last_seen_at__gt=now - LATELY),
            "members": Q(membership__status=Membership.Status.ADMITTED),
            "registered": Q(is_guest=False),
            "everyone": Q(),
        }
        players = players.filter(groups[self.cleaned_data["group"]])
        return players.filter(door.may_come(SiteSettings.current())).exclude(banned_until__gt=now)

    def fingerprint(self) -> str:
        """Hash the form as it was read, so that what is confirmed is what was shown."""
        read = self.cleaned_data | {"names": [each.pk for each in self.cleaned_data["names"]]}
        return sha256(ascii(read).encode()).hexdigest()


def gift_page(request: HttpRequest, form: GiftForm) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": _("Give coins"), "form": form}
    if form.is_valid():
        operator, chosen = operator_of(request), form.chosen()
        occasion, amount = form.cleaned_data["occasion"], form.cleaned_data["amount"]
        allowed = chosen if operator.is_superuser else chosen.filter(is_staff=False)
        due = allowed.exclude(pk__in=gifts.given_for(occasion).values("target"))
        if request.POST.get("confirmed") == form.fingerprint():
            ids = list(due.values_list("pk", flat=True))
            count = gifts.give(ids, amount, occasion, operator, timezone.now())
            text = ngettext("%(count)d player was paid.", "%(count)d players were paid.", count)
            messages.success(request, text % {"count": count})
            return redirect("admin:club_gift_changelist")
        context |= {
            "count": (count := due.count()),
            "total": count * amount,
            "names": due.order_by("pk").values_list("nickname", flat=True)[:NAMES_SHOWN],
            "paid_before": allowed.count() - count,
            "operators": chosen.count() - allowed.count(),
        }
    return render(request, "admin/club/gift.html", context)


@admin.register(Gift)
class GiftAdmin(ReadOnlyAdmin[Gift]):
    list_display = ["created_at", "note", "payee", grouped(Gift, "amount"), "made_by"]
    list_display_links = None
    list_select_related = ["target", "made_by"]
    fields = ["created_at", "note", "payee", "amount", "made_by"]
    search_fields = ["note", "target__nickname"]
    payee = player_column("target", _("payee"))

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return operator_of(request).has_perm("club.add_gift")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_view_permission(request) or self.has_add_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Gift]:
        rows = super().get_queryset(request)
        return rows.filter(reason=Reason.ADJUSTMENT, reference__startswith=gifts.REFERENCE)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        require(self, request, "club.add_gift")
        return gift_page(request, GiftForm(request.POST or None))
