"""The admin's list of players, and each one's page, on which all subjects meet."""

from datetime import datetime
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import levels, moderation, nicknames
from accounts.admin.base import grouped, is_superuser, operator_of, player_url, render_page, when
from accounts.admin.export import Column, ExportingAdmin
from accounts.admin.measures import MEASURES, MakeLoginLink, Rename, may_take, standing_of
from accounts.club import roster
from accounts.club.admin.gifts import GiftForm, gift_page
from accounts.club.admin.members import Deciding
from accounts.coins import statement
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.login_links import link_context
from game.hands.admin import recent_hands
from game.pages import coins
from game.ranked.admin import ResetRating
from game.tables.admin.tables import LiftLock, present_seat
from game.tables.play import renaming
from game.tables.runtime.process import tables

RECENT_ROWS = 10
MOST_LISTED = 1000
ROLE_FIELDS = ("is_staff", "is_superuser", "groups")


class StandingFilter(admin.SimpleListFilter):
    title = _("standing")
    parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("banned", _("Banned")),
            ("muted", _("Muted")),
            ("off-the-boards", _("Off the boards")),
            ("deleted", _("Deleted")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        conditions: dict[str | None, Q] = {
            "banned": Q(banned_until__gt=timezone.now()),
            "muted": Q(muted_until__gt=timezone.now()),
            "off-the-boards": Q(is_off_the_boards=True),
            "deleted": Q(deleted_at__isnull=False),
        }
        return queryset.filter(conditions.get(self.value(), Q()))


class RoleForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ROLE_FIELDS
        widgets = {"groups": forms.CheckboxSelectMultiple}

    def clean(self) -> None:
        role = self.cleaned_data
        if role.get("is_staff") and self.instance.is_guest:
            raise ValidationError(_("A guest must register before becoming an operator."))
        if (role.get("is_superuser") or role.get("groups")) and not role.get("is_staff"):
            raise ValidationError(_("A role works only with “may enter the admin” ticked."))


@admin.register(Player)
class PlayerAdmin(Deciding, ExportingAdmin[Player]):
    """Shows a player. Its form changes roles alone: all else is a measure, which is logged."""

    actions = ["give_coins", "admit", "keep_out"]  # type: ignore[assignment]
    measures = MEASURES | {"lift-lock": LiftLock, "reset-rating": ResetRating}
    form = RoleForm
    list_display = [
        "nickname",
        "id",
        "level",
        grouped(Player, "coins"),
        standing_of,
        "last_seen_at",
    ]
    list_filter = [StandingFilter, "is_guest", "is_staff", "joined_at"]
    ordering = ["-id"]
    search_fields = ["nickname_key"]
    search_help_text = _("Part of a nickname, or a player's number.")
    fieldsets = [(_("Operator's role"), {"fields": ROLE_FIELDS})]

    def export_columns(self) -> list[Column]:
        return [
            Column("id", "ID"),
            Column("nickname", _("nickname")),
            Column("is_guest", _("guest")),
            Column("coins", _("coins")),
            Column("experience", _("experience")),
            Column("experience", _("Level"), levels.level_of),
            Column("experience", _("Title"), lambda xp: levels.title_of(levels.level_of(xp)).name),
            Column("joined_at", _("joined")),
            Column("last_seen_at", _("last seen")),
            Column("banned_until", _("banned until")),
            Column("ban_reason", _("reason for the ban")),
            Column("muted_until", _("muted until")),
            Column("deleted_at", _("deleted")),
        ]

    @admin.display(description=_("Level"), ordering="experience")
    def level(self, player: Player) -> str:
        return f"{player.level} · {player.title.name}"

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Superusers cannot change their own role, so the site cannot lose its last.
        may_have_role = obj is None or (obj.is_active and not obj.is_program)
        return is_superuser(request) and may_have_role and obj != request.user

    def has_give_permission(self, request: HttpRequest) -> bool:
        return operator_of(request).has_perm("club.add_gift")

    @admin.action(description=_("Give coins"), permissions=["give"])
    def give_coins(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        players = players.filter(deleted_at=None, owner=None)
        if players.count() > MOST_LISTED:
            messages.error(request, _("Choose at most 1,000, or give to a whole group."))
            return None
        return gift_page(request, GiftForm(initial={"names": roster.write(players)}))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"])

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        key = nicknames.key_of(search_term)
        found = Q(nickname_key__contains=key) if key else Q()
        if key.isdecimal() and len(key) < 19:
            found |= Q(pk=int(key))
        return queryset.filter(found), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.measure_view)
        route = path("<int:player_id>/do/<slug:slug>/", view, name="accounts_player_measure")
        hashing = queued_as(Errand.PASSWORD)(view)
        reset = path("<int:player_id>/do/reset-password/", hashing, {"slug": "reset-password"})
        return [reset, route, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        player, operator, now = options["obj"], operator_of(request), timezone.now()
        context |= {
            "title": player.nickname,
            "subtitle": None,
            "facts": self._facts(player, now),
            "measures": [
                (slug, measure.title)
                for slug, measure in self.measures.items()
                if may_take(measure, operator, player) and measure.applies_to(player, now)
            ],
            "seat": present_seat(player),
        }
        if operator.has_perm("game.view_hand"):
            context["hands"] = recent_hands(player, RECENT_ROWS)
        if operator.has_perm("accounts.view_transfer"):
            rows = list(statement.rows_of(player)[:RECENT_ROWS])
            context["lines"] = coins.statement_lines(player, rows)
        if operator.has_perm("accounts.view_moderationentry"):
            entries = player.moderation_entries.select_related("operator").order_by("-id")
            context["entries"] = entries[:RECENT_ROWS]
        return super().render_change_form(request, context, *args, **options)

    @method_decorator(sensitive_post_parameters("password"))
    def measure_view(self, request: HttpRequest, player_id: int, slug: str) -> HttpResponse:
        if slug not in self.measures:
            raise Http404
        measure, operator, now = self.measures[slug], operator_of(request), timezone.now()
        player = get_object_or_404(Player, pk=player_id)
        if not (self.has_view_permission(request) and may_take(measure, operator, player)):
            raise PermissionDenied
        form = measure(player, request.POST if request.method == "POST" else None)
        title = f"{measure.title} · {player.nickname}"
        page = partial(render_page, self, request, title=title, original=player, form=form)
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            try:
                form.carry_out(moderation.Order(player.pk, operator, reason, now))
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                self.message_user(request, _("Done: %(measure)s.") % {"measure": measure.title})
                if isinstance(form, Rename):
                    renaming.update_on_tables(tables, player.pk)
                if isinstance(form, MakeLoginLink):
                    link = link_context(request, form.link_token)
                    return page("admin/accounts/player/login_link.html", **link)
                return redirect(player_url(player.pk))
        return page("admin/accounts/player/measure.html", facts=self._facts(player, now))

    def _facts(self, player: Player, now: datetime) -> list[tuple[Any, str]]:
        facts = [
            ("ID", str(player.pk)),
            (_("standing"), standing_of(player)),
            (_("Level"), self.level(player)),
            (_("experience"), f"{player.experience:,}"),
            (_("coins held for a hand") if player.coins_held else _("coins"), f"{player.coins:,}"),
            (_("joined"), when(player.joined_at)),
            (_("last seen"), when(player.last_seen_at)),
        ]
        if player.companion:
            facts.append((_("chosen pet"), str(player.companion)))
        if player.banned_until and player.is_banned(now):
            facts.append((_("banned until"), f"{when(player.banned_until)} · {player.ban_reason}"))
        if player.muted_until and player.is_muted(now):
            facts.append((_("muted until"), f"{when(player.muted_until)} · {player.mute_reason}"))
        return facts
