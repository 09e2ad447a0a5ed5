"""The long form of an event."""

from datetime import datetime
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.amounts import AMOUNTS
from accounts.admin.base import grouped
from accounts.admin.offers import OfferAdmin
from accounts.club.admin.fields import PlayersField
from accounts.models.ranges import MOST_SMALL
from game.tournaments.admin import club_night
from game.tournaments.admin.fields import check_admission, check_year
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.lifecycle import operating
from game.tournaments.models import Entry, Event, Stage

_TIMING = ("start", "once_at", "daily_at", "weekday")


class EventForm(forms.ModelForm[Event]):
    members = PlayersField(_("Chosen members"))

    def clean_once_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["once_at"]
        if moment:
            check_year(moment)
        return moment

    def clean(self) -> dict[str, Any] | None:
        moment = self.cleaned_data.get("once_at")
        is_once = self.cleaned_data.get("start") == Event.Start.ONCE
        is_retimed = {"start", "once_at"} & set(self.changed_data)
        if is_once and is_retimed and moment and moment <= timezone.now():
            self.add_error("once_at", _("This time has passed."))
        check_admission(self)
        return super().clean()


class StageForm(forms.ModelForm[Stage]):
    def has_changed(self) -> bool:
        """A stage left as it was offered is still wanted; Django would drop it as blank."""
        return self.instance.pk is None or super().has_changed()


class StageFormSet(forms.BaseInlineFormSet[Stage, Event, forms.ModelForm[Stage]]):
    def clean(self) -> None:
        if any(self.errors):
            return
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        kept.sort(key=lambda form: form.instance.position)
        if not kept:
            raise forms.ValidationError(_("An event needs at least one stage."))
        if sum(form.instance.rounds for form in kept) >= MOST_SMALL:
            raise forms.ValidationError(_("That is too many rounds."))
        most = None
        for form in kept[:-1]:
            survivors = form.instance.survivors
            if survivors < TABLE_SIZE:
                form.add_error("survivors", _("The next stage needs at least three players."))
            elif most is not None and survivors > most:
                form.add_error("survivors", _("Fewer than this reach the stage."))
            most = survivors


class StageInline(admin.StackedInline[Stage, Event]):
    model, form, formset = Stage, StageForm, StageFormSet
    formfield_overrides = AMOUNTS
    extra = 0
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
        """Stages are part of their event, and have no permissions of their own."""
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
            {
                "fields": [
                    "least_players",
                    "most_players",
                    "least_level",
                    "bots_fill",
                    "bots_complete_tables",
                    "bot_wait_s",
                    "bot_level",
                ]
            },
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

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its stages and its empty tournaments go with it."""
        return [str(event) for event in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Event) -> None:
        obj.tournaments.all().delete()
        obj.delete()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        event, terms = form.instance, form.instance.terms()
        is_retimed = bool(set(_TIMING) & set(form.changed_data))
        if not operating.apply_edit(event, timezone.now(), is_retimed=is_retimed):
            text = _(
                "Players have signed up for the next tournament, so it keeps the terms that they "
                "saw. Cancel it if the new terms must apply at once."
            )
            messages.warning(request, text)
        fewest = terms.least_players if event.start != Event.Start.WHEN_FULL else terms.most_players
        if sum(terms.for_field(size := terms.field_for(fewest)).prizes) > terms.fee * size:
            text = _("The prizes can come to more than the fees. The house pays the difference.")
            messages.warning(request, text)
