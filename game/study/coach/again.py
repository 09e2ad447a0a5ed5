"""A hand that is over, played on from any move and seat against master. It counts for nothing."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from game import bots, engine, wording
from game.engine import Action, Phase, State
from game.engine.stakes import spring
from game.hands.models import Hand
from game.hands.replays import number_in
from game.hands.venues import is_secret
from game.study.table.exercise import Exercise, Trail
from game.study.table.panels import Button, Guide, Verdict

LEVEL = bots.Level.MASTER  # as the coach's chances suppose


class Again(Exercise):
    template = "study/again.html"

    def __init__(self, request: HttpRequest, hand: Hand, seat: int) -> None:
        super().__init__(request)
        self.hand, self.states, self.seat = hand, hand.states(), seat
        move = number_in(request, "move", len(self.states) - 1) or 0
        self.move_number = 0 if self.states[move].is_over else move
        self.key = f"again:{hand.slug}:{seat}:{self.move_number}"
        self.title = _("Try again") if self.move_number else _("Play this deal")
        self.way_out = f"{reverse('coach', args=[hand.slug])}?seat={seat}"
        self.path = f"{reverse('play_again', args=[hand.slug])}?seat={seat}&move={self.move_number}"

    def opening(self, part: int) -> State:
        return _as_practice(self.states[self.move_number])

    def answer(self, trail: Trail) -> Action:
        return bots.decide(engine.view_of(trail.state, trail.state.waiting[0]), LEVEL)

    def standing(self, trail: Trail, seat: int) -> str:
        return "" if seat == self.seat else f"{_('Bot')} · {wording.BOT_LEVELS[LEVEL]}"

    def guide(self, trail: Trail) -> Guide:
        has_moved = bool(self.own_moves(trail))
        buttons = (
            Button(_("Undo"), "undo", is_enabled=has_moved, key="U"),
            Button(_("Start over"), "restart", is_enabled=has_moved),
        )
        return Guide(self.title, _("No clock, and nothing counts."), buttons)

    def verdict(self, trail: Trail) -> Verdict:
        share = Button(_("Send to a friend"), opens="share-dialog")
        buttons = (
            Button(_("See the real hand"), href=self.way_out),
            *(() if is_secret(self.hand) else (share,)),
            Button(_("Start over"), "restart", is_primary=True, key="Enter"),
        )
        state = trail.state
        if state.phase is not Phase.FINISHED:
            return Verdict(_("Nobody wanted to be landlord"), "", buttons, has_won=False)
        has_won = engine.settle(state).has_won(self.seat)
        lines = [_("You made %(points)s points.") % {"points": self._points(state)}]
        if (real := self.states[-1]).phase is Phase.FINISHED:
            then = _("In the real hand, this seat made %(points)s.")
            lines.append(then % {"points": self._points(real)})
        heading = _("You win!") if has_won else _("You lose")
        return Verdict(heading, "\n".join(lines), buttons, has_won, bool(spring(state)))

    def _points(self, end: State) -> str:
        """Give the seat's points at a rate of 1, whatever the room."""
        delta = engine.settle(_as_practice(end)).deltas[self.seat]
        return f"{round(delta / end.rules.rate):+,}"


def _as_practice(state: State) -> State:
    """Take out of a state that anyone is short of coins, or away."""
    seats = len(state.hands)
    return state._replace(purses=None, timeouts=(0,) * seats, autoplay=(False,) * seats)
