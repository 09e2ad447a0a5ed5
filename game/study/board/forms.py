"""The board's address, which is also its form."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game import wording
from game.engine import IllegalAction, Rules
from game.engine.cards import TWO
from game.engine.moves import Ranks
from game.engine.rules import Mode, Wild
from game.engine.variants.two import MOST_GRABS
from game.solver.notation import LETTERS, BadCards, read, write
from game.solver.position import rules_with
from game.study.board import words
from game.study.board.entry import COUNTS, HANDS, Entry, Role, position_of
from game.study.board.line import read_play
from game.study.board.pile import LONGEST_TEXT, Pile
from game.study.board.position import Impossible, Position
from game.tables.options import MODES, WILDS, rules_of

PILES = (*HANDS, "beat", "played", "bottom")
_SWITCHES = (
    "four_with_two",
    "loose_wings",
    "is_clumped",
    "challenge",
    "super_double",
    "forced_landlord",
)
_EXTRA_CARD = "W"
_OF_AN_ENDING = ("mine", "theirs", "beat", "four_with_two", "loose_wings")
_ONLY_IN_PLAY = ("beat", "beat_by", "played", "conceded", *COUNTS[1:])
_ONLY_OF_THREE = ("previous", "previous_count", "beat_by", "wild")
_RANKS = {
    LETTERS[rank]: format_lazy(_("{}s are wild"), wording.rank_name(rank))
    for rank in range(TWO + 1)
}
_CONCESSIONS = {str(cards): cards for cards in range(1, MOST_GRABS + 1)}
_NO_STAKES = {"rate": 1, "reveal": True, "farmer_cap": 10**9, "landlord_cap": 10**9}


def _cards() -> forms.CharField:
    return forms.CharField(required=False, max_length=LONGEST_TEXT)


class _Count(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(
            re.sub(r"(?i)张牌?|cards?", "", "" if value is None else str(value))
        )


def _count() -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "placeholder": _("Empty at the start")})
    faults = {
        "invalid": _("Enter how many cards are left, as a number such as 5."),
        "min_value": _("With no cards left, the hand is over. Enter at least 1."),
    }
    return _Count(required=False, min_value=1, widget=widget, error_messages=faults)


def _choice(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class BoardForm(forms.Form):
    """Once it is valid it has the `position`, and the `query` that spells it most briefly."""

    role = _choice("", dict(zip(Role, Role, strict=True)))
    mine, theirs, previous = _cards(), _cards(), _cards()
    beat, played, bottom = _cards(), _cards(), _cards()
    theirs_count, previous_count = _count(), _count()
    beat_by = _choice(_("Who played it"), {"": words.PREVIOUS, "1": words.NEXT})
    first = _choice(_("Who speaks first"), {"0": words.ME, "2": words.PREVIOUS, "1": words.NEXT})
    mode = _choice(
        _("Rule set"),
        MODES | {Mode.TOURNAMENT.value: pgettext_lazy("rule set", "Tournament scoring")},
    )
    wild = _choice(_("Wild cards"), {"": WILDS[Wild.NONE], _EXTRA_CARD: WILDS[Wild.CARD]} | _RANKS)
    conceded = _choice(_("Cards conceded to the farmer"), {"": 0} | _CONCESSIONS)
    four_with_two = _switch(_("Four with two allowed"))
    loose_wings = _switch(_("An aeroplane's single wings may share a rank"))
    is_clumped = _switch(_("Clumped deal"))
    challenge = _switch(_("Challenge, follow and counter"))
    super_double = _switch(pgettext_lazy("call", "Super double"))
    forced_landlord = _switch(_("If all pass, the first to speak is landlord"))

    position: Position
    query: dict[str, str]

    def clean(self) -> None:
        if self.errors:
            return
        typed = _without_what_is_hidden(self.cleaned_data)
        if (typed["mode"], typed["wild"]) == (Mode.HAPPY, _EXTRA_CARD):
            self.add_error("wild", _("The extra wild card does not go with happy rules."))
            return
        try:
            entry = _entry_of(typed)
            if entry.is_just_dealt:
                entry = _entry_of(typed := typed | {"role": Role.BIDDING.value})
            self.position = position_of(entry)
        except (BadCards, Impossible) as fault:
            self.add_error(fault.field or None, words.fault_text(fault))
        except IllegalAction as illegal:
            self.add_error("beat", words.beat_refusal(illegal, entry.beat, entry.wild_rank))
        else:
            self.query = _query_of(typed, entry)

    def piles(self) -> dict[str, Pile]:
        """Give the fields of cards. The keypad is at the first that is wrong."""
        active = next((name for name in PILES if name in self.errors), PILES[0])
        errors = {name: " ".join(map(str, self.errors.get(name, ()))) for name in PILES}
        return {
            name: Pile(name, self[name].value() or "", errors[name], name == active)
            for name in PILES
        }

    def general_errors(self) -> list[object]:
        """List the errors that have no place beside a field of cards or a count."""
        placed = (*PILES, *COUNTS)
        return [each for name, found in self.errors.items() if name not in placed for each in found]

    def switches(self) -> list[forms.BoundField]:
        shown = {Role.ENDING: 2, Role.BIDDING: len(_SWITCHES)}.get(self["role"].value(), 3)
        return [self[name] for name in _SWITCHES[:shown]]


def _without_what_is_hidden(typed: dict[str, Any]) -> dict[str, Any]:
    """Blank the fields that the page does not show for this role and rule set."""
    hidden = {"first"} if typed["role"] != Role.BIDDING else set(_ONLY_IN_PLAY)
    hidden.update(_ONLY_OF_THREE if typed["mode"] == Mode.TWO else ["conceded"])
    if typed["role"] == Role.ENDING:
        hidden = set(typed).difference(_OF_AN_ENDING, ["role"])
    return typed | dict.fromkeys(hidden, "")


def _entry_of(typed: dict[str, Any]) -> Entry:
    def ranks(field: str) -> Ranks:
        return read(typed[field], field, with_wild_card=True)

    rules = _rules_of(typed)
    beat, stand_ins = read_play(typed["beat"], "beat")
    return Entry(
        Role(typed["role"]),
        rules,
        tuple(ranks(HANDS[seat]) for seat in rules.seats),
        (None, *(typed[field] or None for field in COUNTS[1:])),
        LETTERS.index(typed["wild"]) if rules.wild is Wild.RANK else None,
        ranks("bottom"),
        ranks("played"),
        beat,
        stand_ins,
        beat_by=int(typed["beat_by"] or -1),
        first=min(int(typed["first"] or 0), rules.seats[-1]),
        conceded=int(typed["conceded"] or 0),
    )


def _rules_of(typed: dict[str, Any]) -> Rules:
    if typed["role"] == Role.ENDING:
        rules = rules_with(four_with_two=typed["four_with_two"], loose_wings=typed["loose_wings"])
        return replace(rules, mode=Mode.TWO)
    wild = {"": Wild.NONE, _EXTRA_CARD: Wild.CARD}.get(typed["wild"], Wild.RANK)
    rules = rules_of(typed | _NO_STAKES | {"mode": typed["mode"] or Mode.CLASSIC, "wild": wild})
    return replace(rules, forced_landlord=typed["forced_landlord"] and rules.mode != Mode.HAPPY)


def _query_of(typed: dict[str, Any], entry: Entry) -> dict[str, str]:
    cards = dict(zip(HANDS, entry.hands, strict=False))
    cards |= {"beat": entry.beat, "played": entry.played, "bottom": entry.bottom}
    query = typed | {field: write(ranks) for field, ranks in cards.items()}
    if entry.beat_stand_ins:
        query["beat"] += f"={write(entry.beat_stand_ins)}"
    return {name: "on" if value is True else str(value) for name, value in query.items() if value}
