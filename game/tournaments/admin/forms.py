"""An event's long form, and the checks that the short form shares with it."""

import string
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts import codes
from accounts.club.admin.fields import PlayersField
from accounts.models.base import MOST_SMALL
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.models import Event, Stage

CODE_DIGITS = 6
_YEARS = range(2000, 3000)  # near the calendar's ends, a change of time zone overflows


def check_year(moment: datetime) -> None:
    if moment.year not in _YEARS:
        raise forms.ValidationError(_("Check the year."))


def check_admission(form: forms.BaseForm) -> None:
    """Check that the chosen way in has its members or its code. Draw a code if it is blank."""
    chosen = form.cleaned_data
    if chosen.get("admission") == Event.Admission.MEMBERS and chosen.get("members") == []:
        form.add_error("members", _("Name at least one member."))
    if chosen.get("admission") == Event.Admission.CODE and "code" in chosen:
        if not chosen["code"]:
            chosen["code"] = get_random_string(CODE_DIGITS, string.digits)
        elif not codes.plain(chosen["code"]):
            form.add_error("code", _("A code needs letters or digits."))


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
        """Keep a stage that is left as it was offered, which Django would drop as blank."""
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
