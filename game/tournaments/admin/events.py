from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.amounts import AMOUNTS
from accounts.admin.base import grouped
from accounts.admin.offers import OfferAdmin
from game.tournaments.admin import club_night
from game.tournaments.admin.forms import EventForm, StageForm, StageFormSet
from game.tournaments.lifecycle import directing
from game.tournaments.models import Entry, Event, Stage

_TIMING = ("start", "once_at", "daily_at", "weekday")
_BOTS = ("bots_fill", "bots_complete_tables", "bot_wait_s", "bot_level")


class StageInline(admin.StackedInline[Stage, Event]):
    model, form, formset = Stage, StageForm, StageFormSet
    formfield_overrides = AMOUNTS
    fields = [
        ("position", "format"),
        ("rounds", "survivors"),
        ("base", "base_rise"),
        ("cut_line", "cut_rise"),
        ("carry", "carry_percent"),
    ]

    def get_extra(self, request: HttpRequest, obj: Event | None = None, **options: Any) -> int:
        return 0 if obj else 1

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Stages are part of their event, and have no permissions of their own.
        return request.user.has_perm(f"tournaments.{'change' if obj else 'add'}_event")

    has_add_permission = has_delete_permission = has_change_permission

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


@admin.register(Event)
class EventAdmin(OfferAdmin[Event]):
    form = EventForm
    inlines = [StageInline]
    save_as = True
    change_list_template = "admin/tournaments/events.html"
    list_display = [
        *("name_zh", "name_en", "start", "most_players"),
        grouped(Event, "fee"),
        *("prizes", "is_offered"),
    ]
    list_display_links = ["name_zh", "name_en"]
    fieldsets = [
        (None, {"fields": ["name_zh", "name_en", "is_offered", "position", *_TIMING]}),
        (_("Entry"), {"fields": ["admission", "code", "members", "check_in_minutes"]}),
        (
            _("Field"),
            {"fields": ["least_players", "most_players", "least_level", *_BOTS]},
        ),
        (_("Fee and prizes"), {"fields": ["fee", "prizes", "prizes_follow_fees", "experience"]}),
        (_("Rules"), {"fields": ["starting_score", "challenge", "reveal", "card_counter"]}),
        (_("Pace"), {"fields": ["play_s", "auction_s", "other_s", "break_s", "bot_pause_ms"]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(club_night.short_form, self))
        return [path("club-night/", view, name="tournaments_club_night"), *super().get_urls()]

    def why_kept(self, obj: Event) -> StrOrPromise | None:
        is_used = Entry.objects.filter(tournament__event=obj).exists()
        return _("Players have signed up for this event.") if is_used else None

    def delete_model(self, request: HttpRequest, obj: Event) -> None:
        obj.tournaments.all().delete()
        obj.delete()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        event, terms = form.instance, form.instance.terms()
        is_retimed = bool(set(_TIMING) & set(form.changed_data))
        if not directing.apply_edit(event, timezone.now(), is_retimed=is_retimed):
            text = _(
                "Players have signed up for the next tournament, so it keeps the terms that they "
                "saw. Cancel it if the new terms must apply at once."
            )
            messages.warning(request, text)
        fewest = terms.least_players if event.start != Event.Start.WHEN_FULL else terms.most_players
        if sum(terms.for_field(size := terms.field_for(fewest)).prizes) > terms.fee * size:
            text = _("The prizes can come to more than the fees. The house pays the difference.")
            messages.warning(request, text)
