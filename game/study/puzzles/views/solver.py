"""The solver's page. A position is all in the address, so it can be passed on."""

from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.views.common import fresh_page
from game.engine.cards import as_held
from game.solver.notation import BadCards, read, read_position
from game.solver.position import Position, cards_of, rules_with
from game.solver.search import TooHard
from game.study.puzzles import catalogue, spoilers, wording
from game.study.puzzles.playing.ending import suited
from game.study.puzzles.playing.typed import TypedTable, query_of
from game.study.puzzles.solving import outlook_of
from game.study.table.serving import serve
from game.thinking.worker import Unavailable
from game.wording import rank_name

_LONGEST_TEXT = 200
_AS_TYPED = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


def _cards_field(label: Any) -> forms.CharField:
    widget = forms.TextInput(_AS_TYPED)
    return forms.CharField(label=label, required=False, max_length=_LONGEST_TEXT, widget=widget)


class PositionForm(forms.Form):
    mine = _cards_field(_("Your cards"))
    theirs = _cards_field(_("Their cards"))
    beat = _cards_field(_("What they have just played, if you must beat it"))
    four_with_two = forms.BooleanField(label=_("Four with two allowed"), required=False)
    loose_wings = forms.BooleanField(
        label=_("An aeroplane's single wings may share a rank"), required=False
    )
    position: Position

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        rules = rules_with(four_with_two=typed["four_with_two"], loose_wings=typed["loose_wings"])
        try:
            self.position = read_position(typed["mine"], typed["theirs"], typed["beat"], rules)
        except BadCards as bad:
            self.add_error(bad.field or None, wording.fault_text(bad))

    def understood(self) -> dict[str, str]:
        """Name the cards in each field that can be read."""
        found = {}
        for name in ("mine", "theirs", "beat"):
            with suppress(BadCards):
                ranks = read(self.data.get(name, "")[:_LONGEST_TEXT])
                found[name] = " ".join(map(rank_name, reversed(ranks)))
        return found


@fresh_page
def page(request: HttpRequest) -> HttpResponse:
    is_asked = "mine" in request.GET or "theirs" in request.GET
    form = PositionForm(request.GET if is_asked else None)
    context: dict[str, object] = {"form": form}
    if not form.is_valid():
        return render(request, "study/puzzles/solver.html", context)
    context |= _answer(request, form.position)
    response = render(request, "study/puzzles/solver.html", context)
    return _noting_a_spoiler(request, form.position, response)


def table(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    if not form.is_valid():
        return redirect(reverse("solver", query=request.GET))
    return _noting_a_spoiler(request, form.position, serve(TypedTable(request, form.position)))


def _noting_a_spoiler(
    request: HttpRequest, position: Position, response: HttpResponse
) -> HttpResponse:
    if puzzle := catalogue.with_hands_of(position):
        spoilers.remember(request, response, puzzle.id)
    return response


def _answer(request: HttpRequest, position: Position) -> dict[str, object]:
    try:
        winning, best = outlook_of(request, position)
    except (TooHard, Unavailable) as refusal:
        return {"excuse": wording.excuse(refusal)}
    cards = suited(position)
    in_order = sorted(winning, key=lambda move: move != best)
    return {
        "cards": cards,
        "winning": [as_held(cards_of(move, cards.mine)) for move in in_order],
        "table": reverse("solver_table", query=query_of(position)),
    }
