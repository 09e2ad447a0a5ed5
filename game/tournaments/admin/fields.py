"""What an event's short form and its long form share."""

import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import Player
from game.tournaments.lifecycle import eligibility
from game.tournaments.models import Event

_YEARS = range(2000, 3000)  # near the calendar's ends, a change of time zone overflows
# A nickname may hold any of these, so a text is split only if it is not one already.
_SEPARATORS = (re.compile(r"[\r\n\t]+"), re.compile("[,，、;；]"), re.compile(r"\s+"))
_LONGEST_LIST = 50_000  # characters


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
        elif not eligibility.plain(chosen["code"]):
            form.add_error("code", _("A code needs letters or digits."))


class MembersField(forms.Field):
    """Nicknames, as they are pasted from a chat group or a spreadsheet."""

    def __init__(self) -> None:
        super().__init__(
            required=False,
            label=_("Chosen members"),
            help_text=_("Nicknames, one on each line or with commas between them."),
            widget=forms.Textarea({"rows": 4, "cols": 40}),
        )

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(each.nickname for each in value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(self.prepare_value(initial) or "").split() != str(data or "").split()

    def to_python(self, value: Any) -> list[Player]:
        text = self.prepare_value(value) or ""
        forms.CharField(max_length=_LONGEST_LIST, required=False).clean(text)
        found: dict[int, Player] = {}
        unknown = [text]
        for separator in _SEPARATORS:
            names = [name.strip() for each in unknown for name in separator.split(each)]
            keys = {nicknames.key_of(name): name for name in names if name}
            players = Player.objects.filter(deleted_at=None).in_bulk(
                list(keys), field_name="nickname_key"
            )
            found |= {player.pk: player for player in players.values()}
            unknown = [name for key, name in keys.items() if key not in players]
        if unknown:
            raise forms.ValidationError(
                _("No player is called: %(names)s"), params={"names": ", ".join(unknown)}
            )
        return list(found.values())
