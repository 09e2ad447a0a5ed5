"""The forms that make and find a private table, and the presets of its rules."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import codes
from game import wording
from game.engine.rules import Mode, Wild
from game.private.models import Invitation
from game.private.terms import ALL_MODES
from game.private.turns import MOST_PEOPLE
from game.private.ways import PLAIN, WAYS, Way, ways_for
from game.tables.options import WILDS, rules_of
from game.tables.state.setup import Pace, Setup

IDLE_MS = 180_000
_COMMON = {"challenge": False, "four_with_two": True, "loose_wings": True}
_NOT_ABOUT_RULES = (
    "people",
    "way",
    "bot_level",
    "hands",
    "rate",
    "card_counter",
    "play_s",
    "auction_s",
    "other_s",
)


def _number(label: Any, initial: int, least: int, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=least, max_value=most)


def _switch(label: Any, initial: bool) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=initial, required=False)


class TableForm(forms.Form):
    """A new table's options. The page hides those that the chosen rule set lacks."""

    # With none of these three, a table opens with its host alone.
    people = forms.IntegerField(initial="", min_value=1, max_value=MOST_PEOPLE, required=False)
    way = forms.ChoiceField(
        choices={slug: way.name for slug, way in WAYS.items()}, initial="", required=False
    )
    bot_level = forms.ChoiceField(
        label=_("The bot's level"),
        choices=wording.BOT_LEVELS,
        initial="normal",
        required=False,
        widget=forms.RadioSelect,
    )
    mode = forms.ChoiceField(
        label=_("Rule set"), choices=ALL_MODES, initial=Mode.CLASSIC, widget=forms.RadioSelect
    )
    wild = forms.ChoiceField(
        label=_("Wild cards"), choices=WILDS, initial=Wild.NONE, widget=forms.RadioSelect
    )
    hands = _number(_("Number of hands"), 6, 1, 100)
    rate = _number(_("Rate"), 1, 1, 10_000)
    challenge = _switch(_("Challenge, follow and counter"), True)
    reveal = _switch(_("Revealing"), True)
    four_with_two = _switch(_("Four with two allowed"), False)
    loose_wings = _switch(_("Loose wings"), False)
    super_double = _switch(pgettext_lazy("call", "Super double"), False)
    is_clumped = _switch(_("Clumped deal"), False)
    card_counter = _switch(_("Card counter"), True)
    farmer_cap = _number(_("Farmer's cap"), 200, 1, 1_000_000)
    landlord_cap = _number(_("Landlord's cap"), 400, 1, 1_000_000)
    play_s = _number(_("Seconds to play"), 30, 3, 300)
    auction_s = _number(_("Seconds to bid, call or grab"), 15, 3, 300)
    other_s = _number(_("Seconds for other questions"), 8, 3, 300)

    def clean(self) -> None:
        chosen = self.cleaned_data
        if (chosen.get("mode"), chosen.get("wild")) == (Mode.HAPPY, Wild.CARD):
            self.add_error("wild", _("The extra wild card does not go with happy rules."))
        if chosen.get("way") and not self.errors:
            # On a slow line the button can be pressed before the page has followed a choice.
            chosen |= suited(chosen)

    @classmethod
    def usable(cls, asked: QueryDict) -> dict[str, Any]:
        """Read whatever is valid by itself, of a form that is still being filled in."""
        is_whole = "rate" in asked  # and so a switch that is missing is off
        values = {}
        for name, field in cls.base_fields.items():
            if is_whole or name in asked:
                with suppress(forms.ValidationError):
                    values[name] = field.clean(asked.get(name))
        return values

    def offer_only(self, modes: Iterable[Mode]) -> None:
        self.fields["mode"].widget.choices = [(mode.value, ALL_MODES[mode]) for mode in modes]

    def chosen_way(self) -> Way:
        return WAYS.get(self.cleaned_data["way"], PLAIN)

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {name: field.initial for name, field in cls.base_fields.items()}

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        return Setup(
            name_zh="好友房",
            name_en="Private table",
            rules=rules_of(chosen),
            pace=Pace(*(chosen[key] * 1000 for key in ("play_s", "auction_s", "other_s"))),
            card_counter=chosen["card_counter"],
            bot_level=chosen["bot_level"] or "normal",
            idle_ms=IDLE_MS,
        )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Six-digit code"),
        max_length=40,
        widget=forms.TextInput(
            {"inputmode": "numeric", "autocomplete": "off", "placeholder": "000 000"}
        ),
    )

    def clean_code(self) -> str:
        code = codes.plain(self.cleaned_data["code"])
        if not (len(code) == Invitation.DIGITS and code.isascii() and code.isdigit()):
            raise forms.ValidationError(_("A code is six digits."))
        return code


@dataclass(frozen=True)
class Preset:
    name: StrOrPromise
    options: dict[str, Any]

    def over(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Give the form's values: these rules, with the length and clocks that were chosen."""
        return TableForm.defaults() | self.options | {key: chosen[key] for key in _NOT_ABOUT_RULES}

    def suits(self, way: Way) -> bool:
        return self.options.get("mode", Mode.CLASSIC) in way.modes

    def fits(self, chosen: Mapping[str, Any]) -> bool:
        return rules_of(self.over(chosen)) == rules_of(chosen)


PRESETS = {
    "sheet": Preset(pgettext_lazy("preset", "With challenges"), {}),
    "common": Preset(pgettext_lazy("preset", "Four with two"), _COMMON),
    "happy": Preset(pgettext_lazy("preset", "Happy"), {"mode": "happy"}),
    "wild": Preset(
        pgettext_lazy("preset", "Wild"), {"mode": "happy", "wild": "rank", "four_with_two": True}
    ),
    "clumped": Preset(
        pgettext_lazy("preset", "No shuffle"),
        _COMMON | {"mode": "happy", "is_clumped": True, "super_double": True},
    ),
    "two": Preset(WAYS["two"].name, _COMMON | {"mode": "two"}),
}


def suited(chosen: dict[str, Any]) -> dict[str, Any]:
    """Make the way suit the number of people, and the rules the way."""
    people = chosen["people"] or WAYS.get(chosen["way"], PLAIN).people[0]
    if not chosen["way"] and chosen["mode"] not in PLAIN.modes:
        people = WAYS["two"].people[0]
    ways = ways_for(people)
    slug = chosen["way"] if chosen["way"] in ways else next(iter(ways))
    chosen = chosen | {"people": people, "way": slug, "bot_level": chosen["bot_level"] or "normal"}
    if chosen["mode"] in ways[slug].modes:
        return chosen
    return next(preset for preset in PRESETS.values() if preset.suits(ways[slug])).over(chosen)
