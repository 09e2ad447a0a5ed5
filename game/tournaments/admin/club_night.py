"""The short form, which works out an event's stages and prizes."""

from collections import Counter
from dataclasses import asdict
from datetime import datetime, timedelta
from math import ceil
from statistics import fmean, stdev
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.admin.amounts import AmountField
from accounts.admin.base import render_page
from accounts.club.admin.fields import PlayersField
from accounts.models.base import MOST_COINS_AT_ONCE
from game.tournaments.admin.forms import check_admission, check_year
from game.tournaments.core import planning
from game.tournaments.core.planning import DealLength, Shape
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.lifecycle import timetable
from game.tournaments.models import Event, Seat
from game.tournaments.models.event import LARGEST_FIELD

PRESETS = {
    Shape.HEATS.value: _("Heats and a final: all play most rounds, and the best three finish."),
    Shape.LEAGUE.value: _("League: everyone plays every round, and the highest score wins."),
    Shape.KNOCKOUT.value: _("Knockout: a rising line puts players out, down to a final."),
}
CHECK_IN_MINUTES = 30
WEEK = timedelta(days=7)
LATEST_SEATS = 600
LEAST_DEALS = 30
LONGEST_DEAL_S = 900  # a longer one was held up by an outage


class ClubNightForm(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=40)
    preset = forms.ChoiceField(
        label=_("Preset"), choices=PRESETS, initial=Shape.HEATS.value, widget=forms.RadioSelect
    )
    players = AmountField(
        label=_("Players expected"),
        initial=12,
        min_value=TABLE_SIZE,
        max_value=LARGEST_FIELD,
        help_text=_("There is room for twice as many."),
    )
    minutes = AmountField(label=_("Minutes to play"), initial=60, min_value=1, max_value=300)
    starts_at = forms.DateTimeField(
        label=_("Starts at"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        validators=[check_year],
    )
    is_weekly = forms.BooleanField(label=_("Every week"), required=False)
    has_check_in = forms.BooleanField(
        label=_("Check-in"),
        required=False,
        initial=True,
        help_text=_("In the last half hour. Whoever does not check in is left out and refunded."),
    )
    fee = AmountField(
        label=_("Entry fee"),
        initial=100,
        min_value=0,
        max_value=MOST_COINS_AT_ONCE // LARGEST_FIELD,
        help_text=_("All the fees are paid out as prizes."),
    )
    admission = forms.ChoiceField(label=_("Who may enter"), choices=Event.Admission.choices)
    code = forms.CharField(
        label=_("Entry code"),
        max_length=20,
        required=False,
        help_text=_("Left blank, six digits are drawn."),
    )
    members = PlayersField(_("Chosen members"))

    def __init__(self, data: Any, now: datetime) -> None:
        tonight = timezone.localtime(now).replace(hour=20, minute=0)
        super().__init__(data, initial={"starts_at": tonight + timedelta(days=tonight <= now)})
        self.now, self.measured = now, deal_length_here()
        self.deal = self.measured or planning.ASSUMED_DEAL

    def clean(self) -> None:
        chosen = self.cleaned_data
        is_meant_to_be_closed = chosen.get("code") or chosen.get("members")
        if is_meant_to_be_closed and chosen.get("admission") == Event.Admission.ANYONE:
            self.add_error("admission", _("With Anyone, a code or members have no effect."))
        check_admission(self)
        if starts_at := chosen.get("starts_at"):
            self._check_time(starts_at)
        if not self.errors:
            self._plan()

    def _check_time(self, starts_at: datetime) -> None:
        chosen = self.cleaned_data
        twins = Event.objects.filter(name_zh=chosen.get("name"), is_offered=True)
        if starts_at <= self.now:
            self.add_error("starts_at", _("This time has passed."))
        elif chosen["is_weekly"] and starts_at > self.now + WEEK:
            self.add_error("starts_at", _("A weekly event begins within the next seven days."))
        elif twins.filter(tournaments__scheduled_at=starts_at).exists():
            self.add_error("name", _("An event of this name is already set for this time."))

    def _plan(self) -> None:
        chosen = self.cleaned_data
        players = planning.whole_tables(chosen["players"])
        self.stages = planning.plan(
            Shape(chosen["preset"]), players, chosen["minutes"] * 60, self.deal
        )
        self.prizes = planning.prizes(players, chosen["fee"])
        seconds = planning.duration_s(self.stages, players, self.deal)
        self.estimate_minutes = round(seconds / 60)
        if seconds > chosen["minutes"] * 60:
            text = _("This preset needs at least %(minutes)d minutes for so many players.")
            self.add_error("minutes", text % {"minutes": ceil(seconds / 60)})

    @transaction.atomic
    def save(self) -> Event:
        chosen, starts_at = self.cleaned_data, timezone.localtime(self.cleaned_data["starts_at"])
        weekly = {"daily_at": starts_at.time(), "weekday": starts_at.weekday()}
        event = Event.objects.create(
            name_zh=chosen["name"],
            name_en=chosen["name"],
            start=Event.Start.WEEKLY if chosen["is_weekly"] else Event.Start.ONCE,
            **weekly if chosen["is_weekly"] else {"once_at": starts_at},
            check_in_minutes=CHECK_IN_MINUTES * chosen["has_check_in"],
            admission=chosen["admission"],
            code=chosen["code"],
            least_players=2,
            most_players=min(planning.whole_tables(2 * chosen["players"]), LARGEST_FIELD),
            bots_complete_tables=True,
            fee=chosen["fee"],
            prizes=" ".join(map(str, self.prizes)),
            prizes_follow_fees=bool(self.prizes),
            starting_score=planning.starting_score(self.stages),
            break_s=planning.BREAK_S,
        )
        event.members.set(chosen["members"])
        for position, stage in enumerate(self.stages, 1):
            event.stages.create(position=position, **asdict(stage))
        timetable.open_next(event, self.now)
        return event


def short_form(page: admin.ModelAdmin[Event], request: HttpRequest) -> HttpResponse:
    if not page.has_add_permission(request):
        raise PermissionDenied
    form = ClubNightForm(request.POST or None, timezone.now())
    if form.is_valid() and "create" in request.POST:
        event = form.save()
        page.log_addition(request, event, [{"added": {}}])
        text = _("“%(name)s” is open for sign-ups. It should take about %(minutes)d minutes.")
        page.message_user(request, text % {"name": event.name, "minutes": form.estimate_minutes})
        if not request.user.has_perm("tournaments.view_tournament"):
            return redirect("admin:index")
        return redirect("admin:tournaments_tournament_change", event.tournaments.get().pk)
    title = _("Plan a club night")
    return render_page(page, request, "admin/tournaments/club_night.html", title=title, form=form)


def deal_length_here() -> DealLength | None:
    """Measure the latest deals that had two or three people. None until there are enough."""
    seats = Seat.objects.filter(hand__isnull=False, entry__player__isnull=False)
    latest = seats.filter(entry__removed_in=None).order_by("-pk")[:LATEST_SEATS]
    people = Counter(latest.values_list("hand", "hand__started_at", "hand__ended_at"))
    lengths = [
        (end - start).total_seconds() for (_, start, end), n in people.items() if n > 1 and end
    ]
    lengths = [seconds for seconds in lengths if 0 < seconds <= LONGEST_DEAL_S]
    return DealLength(fmean(lengths), stdev(lengths)) if len(lengths) >= LEAST_DEALS else None
