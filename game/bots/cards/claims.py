"""The two-player auction, in which each grab concedes a card."""

from typing import NamedTuple

from game.bots.cards.from_view import seat_of
from game.engine import Action, Do, Phase, View


class Claim(NamedTuple):
    """A call or a grab, and the cards that the seat would concede as landlord after it."""

    action: Action
    conceded: int


def claim_in(view: View) -> Claim | None:
    """Finds what the seat is asked to claim, if this is a two-player auction."""
    if len(view.rules.seats) != 2 or view.phase not in (Phase.CALLING, Phase.GRABBING):
        return None
    if view.phase is Phase.CALLING:
        return Claim(Action(seat_of(view), Do.CALL), 0)
    return Claim(Action(seat_of(view), Do.GRAB), view.conceded + 1)
