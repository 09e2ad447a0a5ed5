"""A position from the solver's page, played out at the table."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, pgettext

from game.engine import Action
from game.engine.moves import Ranks
from game.solver.notation import write
from game.solver.position import Position, cards_of
from game.solver.search import TooHard
from game.study.puzzles import wording
from game.study.puzzles.playing.ending import MINE, Ending, ending_of
from game.study.puzzles.solving import outlook_of
from game.study.table.exercise import Step, Trail
from game.study.table.panels import Button, Guide, Verdict
from game.tables.screen.replies import Hints, Notice
from game.thinking.worker import Unavailable

MOVES_NAMED = 4


def query_of(position: Position) -> dict[str, str]:
    """Write a position as the solver's form sends it."""
    fields = {
        "mine": write(position.mine),
        "theirs": write(position.theirs),
        "beat": write(position.to_beat),
        "four_with_two": "on" * position.rules.four_with_two,
        "loose_wings": "on" * position.rules.loose_wings,
    }
    return {name: value for name, value in fields.items() if value}


class TypedTable(Ending):
    def __init__(self, request: HttpRequest, start: Position) -> None:
        super().__init__(request)
        self.start_from = start
        self.key = self.way_out = reverse("solver", query=query_of(start))
        self.title = gettext("Endgame solver")

    def best_move(self, ending: Position) -> Ranks:
        return outlook_of(self.request, ending).best

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        try:
            yield from list(super().move(trail, action))
        except TooHard as refusal:
            yield Notice(wording.excuse(refusal))

    def hints(self, trail: Trail) -> Hints:
        try:
            winning, best = outlook_of(self.request, ending_of(trail.state))
        except TooHard:
            return Hints()
        moves, held = dict.fromkeys((best, *winning)), trail.state.hands[MINE]
        return Hints(plays=tuple(cards_of(move, held) for move in moves if move))

    def guide(self, trail: Trail) -> Guide:
        if not self.is_own_turn(trail):
            return Guide(self.title)
        # An opponent elsewhere may have answered otherwise, so the form can start from here.
        here = reverse("solver", query=query_of(ending_of(trail.state)))
        buttons = (self.undo_button(trail), Button(gettext("Change the cards"), href=here))
        try:
            winning, best = outlook_of(self.request, ending_of(trail.state))
        except (TooHard, Unavailable) as refusal:
            return Guide("", wording.excuse(refusal), buttons, is_warning=True)
        if not winning:
            text = gettext("No move wins against perfect play.")
            return Guide(pgettext("solver", "Lost."), text, buttons, is_warning=True)
        moves = list(map(wording.move_name, dict.fromkeys((best, *winning))))
        named = " / ".join(moves[:MOVES_NAMED] + ["…"] * (len(moves) > MOVES_NAMED))
        text = gettext("Winning moves: %(moves)s") % {"moves": named}
        return Guide(pgettext("solver", "A forced win."), text, buttons)

    def verdict(self, trail: Trail) -> Verdict:
        has_won = not trail.state.hands[MINE]
        buttons = (
            Button(gettext("Change the cards"), href=self.way_out, is_primary=True),
            self.undo_button(trail),
            Button(pgettext("puzzle", "Start again"), "restart"),
        )
        heading = gettext("You went out first") if has_won else gettext("They went out first")
        return Verdict(heading, "", buttons, has_won)
