"""A field for a pasted list of players, which shows what it took each line for."""

from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.club import roster
from accounts.models import Player

LONGEST_LIST = 20_000  # characters


class Pasted(NamedTuple):
    text: str
    seen: str  # the fingerprint of the reading that the page showed


class PlayersWidget(forms.Textarea):
    template_name = "admin/club/players_widget.html"
    lines: list[roster.Line] | None = None  # once the field has read them

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Pasted:
        return Pasted(data.get(name) or "", data.get(f"{name}_seen", ""))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        lines = self.lines or []
        return super().get_context(name, value, attrs) | {
            "lines": sorted(lines, key=lambda line: not line.fault),
            "seen": fingerprint(lines),
        }


class PlayersField(forms.Field):
    """Takes a list with a heading or a remark only once the operator has seen how it was read.

    A form that shows a preview in any case says `is_previewed`.
    """

    widget: PlayersWidget

    def __init__(self, label: StrOrPromise, *, is_previewed: bool = False) -> None:
        super().__init__(
            required=False,
            label=label,
            help_text=_(
                "One to a line or with commas between, or paste a chat's list or a spreadsheet. "
                "A remark can follow in brackets. #12 is player number 12."
            ),
            widget=PlayersWidget({"rows": 6, "class": "vTextField"}),
        )
        self.is_previewed = is_previewed

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return roster.write(value)
        return value.text if isinstance(value, Pasted) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool((self.prepare_value(initial) or "").split() != data.text.split())

    def to_python(self, value: Any) -> list[Player]:
        text = forms.CharField(max_length=LONGEST_LIST, required=False, strip=False).clean(
            value.text
        )
        self.widget.lines = lines = roster.read(text)
        if faults := sum(bool(line.fault) for line in lines):
            raise forms.ValidationError(
                _("Lines to correct: %(count)d. They come first in the table below."),
                params={"count": faults},
            )
        is_seen = self.is_previewed or value.seen == fingerprint(lines)
        if not is_seen and any(line.left_out for line in lines):
            words = _("Some words were left out. Check the table below, then press again.")
            raise forms.ValidationError(words)
        return roster.players_in(lines)


def fingerprint(lines: list[roster.Line]) -> str:
    reading = [(line.text, [player.pk for player in line.players]) for line in lines]
    return sha256(ascii(reading).encode()).hexdigest()
