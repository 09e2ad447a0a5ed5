"""A position from the solver's page, played out at the table."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext, pgettext

from game.engine import Action
from game.engine.cards import Cards
from game.engine.moves import Ranks
from game.practice.table.exercise import Step
from game.practice.table.panels import Button, Guide, Verdict
from game.practice.table.position import Position
from game.practice.table.two_handed import MINE
from game.puzzles import wording
from game.puzzles.asking import outlook_of
from game.puzzles.playing.ending import Ending, ending_of
from game.solver import position as solver
from game.solver.child import Busy
from game.solver.search import TooHard
from game.tables.screen.replies import Notice

MOVES_NAMED = 4


class TypedTable(Ending):
    def __init__(self, request: HttpRequest, start: solver.Position, way_out: str) -> None:
        super().__init__(request)
        self.start_from, self.way_out, self.key = start, way_out, f"solver:{way_out}"
        self.title = gettext("Endgame solver")

    def best_move(self, ending: solver.Position) -> Ranks:
        return outlook_of(self.request, ending).best

    def move(self, position: Position, action: Action) -> Iterator[Step]:
        try:
            yield from list(super().move(position, action))
        except (Busy, TooHard) as refusal:
            yield Notice(wording.excuse(refusal))

    def hints(self, position: Position) -> Sequence[Cards]:
        try:
            winning, best = outlook_of(self.request, ending_of(position.state))
        except (Busy, TooHard):
            return []
        moves = dict.fromkeys((best, *winning))
        return [solver.cards_of(move, position.state.hands[MINE]) for move in moves if move]

    def guide(self, position: Position) -> Guide:
        buttons = (self.undo_button(position),)
        if not self.is_own_turn(position):
            return Guide(self.title, "", buttons)
        try:
            winning, best = outlook_of(self.request, ending_of(position.state))
        except (Busy, TooHard) as refusal:
            return Guide("", wording.excuse(refusal), buttons, is_warning=True)
        if not winning:
            text = gettext("No move wins against perfect play.")
            return Guide(pgettext("solver", "Lost."), text, buttons, is_warning=True)
        moves = list(map(wording.move_name, dict.fromkeys((best, *winning))))
        named = " / ".join(moves[:MOVES_NAMED] + ["…"] * (len(moves) > MOVES_NAMED))
        text = gettext("Winning moves: %(moves)s") % {"moves": named}
        return Guide(pgettext("solver", "Won."), text, buttons)

    def verdict(self, position: Position) -> Verdict:
        has_won = not position.state.hands[MINE]
        buttons = (
            Button(gettext("Change the cards"), href=self.way_out, is_primary=True),
            self.undo_button(position),
            Button(pgettext("puzzle", "Start again"), "restart"),
        )
        heading = gettext("You went out first") if has_won else gettext("They went out first")
        return Verdict(heading, "", buttons, has_won)
