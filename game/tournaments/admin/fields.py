"""What an event's short form and its long form share."""

from datetime import datetime

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import codes
from game.tournaments.lifecycle import eligibility
from game.tournaments.models import Event

_YEARS = range(2000, 3000)  # near the calendar's ends, a change of time zone overflows


def check_year(moment: datetime) -> None:
    if moment.year not in _YEARS:
        raise forms.ValidationError(_("Check the year."))


def check_admission(form: forms.BaseForm) -> None:
    """A code that is left blank is drawn."""
    chosen = form.cleaned_data
    if chosen.get("admission") == Event.Admission.MEMBERS and chosen.get("members") == []:
        form.add_error("members", _("Name at least one member."))
    if chosen.get("admission") == Event.Admission.CODE and "code" in chosen:
        if not chosen["code"]:
            chosen["code"] = eligibility.new_code()
        elif not codes.plain(chosen["code"]):
            form.add_error("code", _("A code needs letters or digits."))
