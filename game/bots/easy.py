"""The forgiving bot: it plays sound combinations, but misses chances and guards nothing."""

from hashlib import sha256

from game.bots.cards.position import NOBODY
from game.bots.cards.seeing import (
    PASSING,
    action_for,
    obvious_choice,
    options_in,
    position_of,
    seat_of,
)
from game.bots.cards.strength import strength
from game.bots.normal import partner_holds_trick, plans_for
from game.engine import Action, Do, View

STRENGTH_TO_BID = {1: 8, 2: 12, 3: 15}
STRENGTH_TO_CALL = 8
OVERSIGHTS = 0.15  # how often it lets a play go that it could have beaten
BOMBS_WITHIN = 2  # plays of going out


def stake(view: View) -> Action | None:
    """It bids shyly and never raises the stake."""
    if Do.CALL in view.offers and strength(view) >= STRENGTH_TO_CALL:
        return Action(seat_of(view), Do.CALL)
    if view.bids and strength(view) >= STRENGTH_TO_BID[view.bids[0]]:
        return Action(seat_of(view), Do.BID, points=view.bids[0])
    return None


def play(view: View) -> Action:
    options = options_in(view, cheapest_wings=True)
    if option := obvious_choice(view, options):
        return action_for(view, option)
    position = position_of(view)
    if position.holder != NOBODY and (partner_holds_trick(position) or _luck(view) < OVERSIGHTS):
        return action_for(view, PASSING)
    plays_now, plans = plans_for(position, options)
    if position.holder != NOBODY:
        plans = [p for p in plans if p.plays <= (BOMBS_WITHIN if p.is_bomb else plays_now)]
    return action_for(view, plans[0].option if plans else PASSING)


def _luck(view: View) -> float:
    """From 0 to 1, and the same whenever the same cards are held with the same counts."""
    return sha256(f"{view.cards} {view.counts}".encode()).digest()[0] / 256
