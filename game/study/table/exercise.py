"""What is played at the practice table. A subclass answers only what it does differently."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.translation import gettext, pgettext

from accounts.models import Player
from accounts.progress.badges import Badge
from game import engine
from game.engine import Action, State, View
from game.study.table.panels import Guide, Verdict
from game.tables.fragment import Fragment
from game.tables.screen.replies import Hints
from game.tables.state.snapshot import Occupant

_VISITOR = -1  # an occupant with no id at all would be a bot


@dataclass(frozen=True)
class Trail:
    """The moves made so far in an exercise, and the state after each."""

    states: tuple[State, ...]  # the opening, and one after each action
    actions: tuple[Action, ...] = ()
    part: int = 0  # of an exercise that has several openings
    marks: frozenset[str] = frozenset()  # the exercise's own notes, which outlast an undo

    @property
    def state(self) -> State:
        return self.states[-1]

    def then(self, action: Action, state: State) -> "Trail":
        return replace(self, states=(*self.states, state), actions=(*self.actions, action))

    def back_to(self, moves: int) -> "Trail":
        return replace(self, states=self.states[: moves + 1], actions=self.actions[:moves])

    def marked(self, mark: str) -> "Trail":
        return replace(self, marks=self.marks | {mark})


# A trail is shown as the next frame; a fragment, such as a Notice or a Guide, is sent as it is.
Step = Trail | Fragment


class Exercise:
    """What is asked of the viewer, and how the others answer. Made afresh for each request."""

    key: str  # names the exercise, so that a trail from another is refused
    title: str
    way_out: str  # the address that the door leads to
    seat = 0  # the viewer's
    seats: Sequence[int] = ()  # those that are shown, if not all of the game's
    template = "study/table/page.html"
    shows_stakes = True
    shows_counter = True

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    def opening(self, part: int) -> State:
        raise NotImplementedError

    def answer(self, trail: Trail) -> Action:
        """Choose the move of another seat that is being asked."""
        raise NotImplementedError

    def guide(self, trail: Trail) -> Guide:
        raise NotImplementedError

    def verdict(self, trail: Trail) -> Verdict:
        """Sum up a trail that `is_over`."""
        raise NotImplementedError

    def is_over(self, trail: Trail) -> bool:
        return trail.state.is_over

    def apply(self, state: State, action: Action) -> State:
        return engine.apply(state, action)

    def view(self, trail: Trail) -> View:
        """Give all that the browser may see."""
        return engine.view_of(trail.state, self.seat)

    def hints(self, trail: Trail) -> Hints:
        return Hints.of(self.view(trail))

    def hint_price(self, trail: Trail) -> str:
        """Say what a hint would cost, if anything, in a few words for its button."""
        return ""

    def occupant(self, seat: int) -> Occupant:
        if seat != self.seat:
            return Occupant.bot("normal", seat)
        if isinstance(player := self.request.user, Player):
            badge = Badge(player.nickname, player.avatar, player.level, voice=player.voice)
            return Occupant(player.pk, badge)
        return Occupant(_VISITOR, Badge(pgettext("seat", "You"), "tiger", 1))

    def standing(self, trail: Trail, seat: int) -> str:
        """Give the line under a seat's name."""
        return "" if seat == self.seat else gettext("Bot")

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        """Yield what follows the viewer's move. May raise IllegalAction."""
        yield from self.onward(self.after(trail, action))

    def command(self, trail: Trail, do: str) -> Iterator[Step]:
        """Yield what follows a press of one of the exercise's own buttons, or of Hint."""
        if do == "restart":
            yield from self.onward(trail.back_to(0))
        elif do == "undo" and (own := self.own_moves(trail)):
            yield trail.back_to(own[-1])

    def record(self, before: Trail, after: Trail) -> None:
        """Store whatever a POST has achieved, before anything is drawn."""

    def start(self, part: int = 0) -> Trail:
        return Trail((self.opening(part),), part=part)

    def after(self, trail: Trail, action: Action) -> Trail:
        return trail.then(action, self.apply(trail.state, action))

    def onward(self, trail: Trail) -> Iterator[Trail]:
        """Yield this trail, and one after each move of the others, until the viewer is asked."""
        yield trail
        while not self.is_over(trail) and self.seat not in trail.state.waiting:
            trail = self.after(trail, self.answer(trail))
            yield trail

    def own_moves(self, trail: Trail) -> list[int]:
        """Find the viewer's places in `trail.actions`."""
        return [at for at, action in enumerate(trail.actions) if action.seat == self.seat]
