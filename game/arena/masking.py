"""A record for another program to move in, which gives away nothing that the seat cannot see."""

from itertools import islice

from game.engine import Action, Deal, Do, Phase, View
from game.engine.rules import HAND_SIZE, Wild
from game.engine.state import Event
from game.records.record import Record


def masked_record(view: View) -> Record:
    """Records the hand so far, with the unseen cards in the unseen places in the deck's order."""
    assert view.first is not None
    seen = [list(cards or ()) for cards in view.hands]
    for seat, play in view.plays():
        seen[seat] += play.cards
    placed = set(view.bottom).union(*seen)
    unseen = (card for card in view.rules.deck if card not in placed)
    dealt = [[card for card in cards if card not in view.bottom] for cards in seen]
    hands = tuple((*cards, *islice(unseen, HAND_SIZE - len(cards))) for cards in dealt)
    wild_rank = (view.wild_rank or 0) if view.rules.wild is Wild.RANK else None
    actions = [_action_of(event, view) for event in view.history]
    if view.phase is Phase.DOUBLING:  # the others' choices are secret
        answered = (seat for seat in view.rules.seats if seat not in view.waiting)
        actions += [Action(seat, Do.PASS) for seat in answered]
    bottom = view.bottom or tuple(islice(unseen, view.rules.bottom_size))
    deal = Deal(hands, bottom, view.first, wild_rank)
    return Record(view.rules, deal, None, tuple(actions))


def _action_of(event: Event, view: View) -> Action:
    if event.play:
        return Action.playing(event.seat, event.play, view.wild_rank)
    return Action(event.seat, event.do, (), (), event.points, event.dealt, event.on, event.times)
