from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.club import roster
from accounts.models import Player

LONGEST_LIST = 20_000  # characters
MOST_NAMED_AS_UNKNOWN = 20


class PlayersField(forms.Field):
    """Nicknames, as they are pasted from a chat group or a spreadsheet."""

    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(
            required=False,
            label=label,
            help_text=_("One to a line, or with commas between. #12 is player number 12."),
            widget=forms.Textarea({"rows": 5, "class": "vTextField"}),
        )

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(each.nickname for each in value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(self.prepare_value(initial) or "").split() != str(data or "").split()

    def to_python(self, value: Any) -> list[Player]:
        text = forms.CharField(max_length=LONGEST_LIST, required=False).clean(
            self.prepare_value(value)
        )
        found = roster.read(text)
        if found.unknown:
            names = ", ".join(found.unknown[:MOST_NAMED_AS_UNKNOWN])
            raise forms.ValidationError(_("No such player: %(names)s"), params={"names": names})
        return list(Player.objects.filter(pk__in=found.player_ids).order_by("pk"))
