"""What is played at the practice table. A subclass answers only what it does differently."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext, pgettext

from accounts.models import Player
from accounts.progress.badges import Badge
from game import engine
from game.engine import Action, State, View
from game.engine.rules import SEATS
from game.study.table.panels import Guide, Verdict
from game.study.table.position import Position
from game.tables.fragment import Fragment
from game.tables.screen.replies import Hints
from game.tables.state.snapshot import Occupant

_VISITOR = -1  # an occupant with no id at all would be a bot

# A position is shown as the next frame; a fragment, such as a Notice or a Guide, is sent as it is.
Step = Position | Fragment


class Exercise:
    """Made afresh for each request, from the address alone."""

    key: str  # names the exercise, so that a position from another is refused
    title: str
    way_out: str  # the address that the door leads to
    seat = 0  # the viewer's
    seats: Sequence[int] = SEATS
    template = "study/table/page.html"
    shows_stakes = True
    shows_counter = True

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    def opening(self, part: int) -> State:
        raise NotImplementedError

    def answer(self, position: Position) -> Action:
        """The move of another seat that is being asked."""
        raise NotImplementedError

    def guide(self, position: Position) -> Guide:
        raise NotImplementedError

    def verdict(self, position: Position) -> Verdict:
        """Asked only once the position `is_over`."""
        raise NotImplementedError

    def is_over(self, position: Position) -> bool:
        return position.state.is_over

    def apply(self, state: State, action: Action) -> State:
        return engine.apply(state, action)

    def view(self, position: Position) -> View:
        """All that is sent to the browser."""
        return engine.view_of(position.state, self.seat)

    def hints(self, position: Position) -> Hints:
        return Hints.of(self.view(position))

    def hint_price(self, position: Position) -> str:
        """Say what a hint would cost, if anything, in a few words for its button."""
        return ""

    def occupant(self, seat: int) -> Occupant:
        if seat != self.seat:
            return Occupant.bot("normal", seat)
        if isinstance(player := self.request.user, Player):
            badge = Badge(player.nickname, player.avatar, player.level, voice=player.voice)
            return Occupant(player.pk, badge)
        return Occupant(_VISITOR, Badge(pgettext("seat", "You"), "tiger", 1))

    def standing(self, position: Position, seat: int) -> str:
        """The line under a seat's name."""
        return "" if seat == self.seat else gettext("Bot")

    def move(self, position: Position, action: Action) -> Iterator[Step]:
        """What follows the viewer's move. May raise IllegalAction."""
        yield from self.onward(self.after(position, action))

    def command(self, position: Position, do: str) -> Iterator[Step]:
        """What follows a press of one of the exercise's own buttons, or of Hint."""
        if do == "restart":
            yield from self.onward(position.back_to(0))
        elif do == "undo" and (own := self.own_moves(position)):
            yield position.back_to(own[-1])

    def record(self, before: Position, after: Position) -> None:
        """Called when a POST has changed the position, before anything is drawn. It may write."""

    def start(self, part: int = 0) -> Position:
        return Position((self.opening(part),), part=part)

    def after(self, position: Position, action: Action) -> Position:
        return position.then(action, self.apply(position.state, action))

    def onward(self, position: Position) -> Iterator[Position]:
        """This position, and one after each move of the others, until the viewer is asked."""
        yield position
        while not self.is_over(position) and self.seat not in position.state.waiting:
            position = self.after(position, self.answer(position))
            yield position

    def own_moves(self, position: Position) -> list[int]:
        """Where in `position.actions` the viewer's are."""
        return [at for at, action in enumerate(position.actions) if action.seat == self.seat]
