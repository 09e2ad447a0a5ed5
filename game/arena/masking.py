"""A record for another program to move in, which gives away nothing that the seat cannot see."""

from collections.abc import Collection, Sequence
from itertools import islice

from game.engine import Action, Deal, Do, Phase, Rules, View
from game.engine.cards import Card, Cards, Rank
from game.engine.rules import HAND_SIZE, Wild
from game.engine.state import Event
from game.records.record import Record


def masked_record(view: View) -> Record:
    assert view.first is not None
    return filled_in(
        view.rules,
        first=view.first,
        hands=[cards or () for cards in view.hands],
        bottom=view.bottom,
        wild_rank=view.wild_rank,
        actions=actions_seen(view),
        yet_to_double=view.waiting if view.phase is Phase.DOUBLING else None,
    )


def filled_in(
    rules: Rules,
    *,
    first: int,
    hands: Sequence[Sequence[Card]],
    bottom: Cards,
    wild_rank: Rank | None,
    actions: list[Action],
    yet_to_double: Collection[int] | None,
) -> Record:
    """Records the hand so far, with the unseen cards in the unseen places in the deck's order."""
    seen = [list(cards) for cards in hands]
    for action in actions:
        seen[action.seat] += action.cards
    placed = set(bottom).union(*seen)
    unseen = (card for card in rules.deck if card not in placed)
    dealt = [[card for card in cards if card not in bottom] for cards in seen]
    whole = tuple((*cards, *islice(unseen, HAND_SIZE - len(cards))) for cards in dealt)
    wild_rank = (wild_rank or 0) if rules.wild is Wild.RANK else None
    if yet_to_double is not None:  # the others' choices are secret
        answered = (seat for seat in rules.seats if seat not in yet_to_double)
        actions = [*actions, *(Action(seat, Do.PASS) for seat in answered)]
    deal = Deal(whole, bottom or tuple(islice(unseen, rules.bottom_size)), first, wild_rank)
    return Record(rules, deal, None, tuple(actions))


def actions_seen(view: View) -> list[Action]:
    return [_action_of(event, view) for event in view.history]


def _action_of(event: Event, view: View) -> Action:
    if event.play:
        return Action.playing(event.seat, event.play, view.wild_rank)
    return Action(event.seat, event.do, (), (), event.points, event.dealt, event.on, event.times)
