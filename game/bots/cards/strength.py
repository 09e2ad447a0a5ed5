"""A hand's strength in points, as a player would count it."""

from game.bots.cards.from_view import pack
from game.bots.cards.packed import count_of, wilds_in
from game.bots.cards.play_count import bombs_in, chain_sets, group_plays
from game.engine import Do, View
from game.engine.cards import ACE, BIG_JOKER, SMALL_JOKER, TWO

HIGH_CARD_POINTS = {ACE: 1, TWO: 2, SMALL_JOKER: 3, BIG_JOKER: 4}
BOMB_POINTS = 3
WILD_POINTS = 3
USUAL_PLAYS = 7


def strength(view: View) -> int:
    """Counts high cards, bombs, wilds and a point for each play saved. An average hand has 7."""
    hand = pack(view.cards, view.wild_rank)
    plays = min(number + group_plays(hand - taken) for taken, number in chain_sets(hand))
    return high_card_points(view) + int(USUAL_PLAYS - plays)


def high_card_points(view: View) -> int:
    """Counts high cards, bombs, wilds and a point for each seat that passed in the auction."""
    hand = pack(view.cards, view.wild_rank)
    points = sum(count_of(hand, rank) * each for rank, each in HIGH_CARD_POINTS.items())
    points += BOMB_POINTS * bombs_in(hand) + WILD_POINTS * wilds_in(hand)
    if view.wild_rank is not None:
        points -= WILD_POINTS  # the others have their share of the four
    if view.landlord is None:  # whoever has passed is weak
        points += sum(event.do is Do.PASS for event in view.history)
    return int(points)
