from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.base import ReadOnlyAdmin, grouped, player_link
from accounts.admin.offers import OfferAdmin
from accounts.models.ranges import MOST_SMALL
from game.tables.runtime.process import tables
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.lifecycle import operating
from game.tournaments.models import Entry, Event, Stage, Tournament

_TIMING = ("start", "once_at", "daily_at")
_YEARS = range(2000, 3000)  # near the calendar's ends, a change of time zone overflows


class EventForm(forms.ModelForm[Event]):
    def clean_once_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["once_at"]
        if moment and moment.year not in _YEARS:
            raise forms.ValidationError(_("Check the year."))
        return moment

    def clean(self) -> dict[str, Any] | None:
        moment = self.cleaned_data.get("once_at")
        is_once = self.cleaned_data.get("start") == Event.Start.ONCE
        is_retimed = {"start", "once_at"} & set(self.changed_data)
        if is_once and is_retimed and moment and moment <= timezone.now():
            self.add_error("once_at", _("This time has passed."))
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
    list_display = [
        *("name_zh", "name_en", "start", "most_players"),
        grouped(Event, "fee"),
        *("prizes", "is_offered"),
    ]
    list_display_links = ["name_zh", "name_en"]
    fieldsets = [
        (None, {"fields": ["name_zh", "name_en", "is_offered", "position", *_TIMING]}),
        (
            _("Field"),
            {
                "fields": [
                    "least_players",
                    "most_players",
                    "least_level",
                    "bots_fill",
                    "bot_wait_s",
                    "bot_level",
                ]
            },
        ),
        (_("Fee and prizes"), {"fields": ["fee", "prizes", "experience"]}),
        (_("Rules"), {"fields": ["starting_score", "challenge", "reveal", "card_counter"]}),
        (_("Pace"), {"fields": ["play_s", "auction_s", "other_s", "break_s", "bot_pause_ms"]}),
    ]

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
        if sum(terms.prizes) > terms.fee * (terms.most_players if terms.bots_fill else fewest):
            text = _("The prizes can come to more than the fees. The house pays the difference.")
            messages.warning(request, text)


class EntryInline(admin.TabularInline[Entry, Tournament]):
    model = Entry
    fields = readonly_fields = ("who", "place", "score", "fee", "prize", "withdrawal")
    ordering = ["withdrawal", "place", "-score", "pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("player")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    @admin.display(description=_("player"))
    def who(self, entry: Entry) -> str:
        return player_link(entry.player) if entry.player else entry.name


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    actions = ["cancel"]  # type: ignore[assignment]
    inlines = [EntryInline]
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
