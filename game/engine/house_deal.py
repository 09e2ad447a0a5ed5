"""A deal that suits the house: a bot that speaks first and always bids 3.

docs/shuffle.md gives the method in words.
"""

from collections.abc import Sequence
from itertools import count

from game.engine.cards import ACE, BIG_JOKER, RANK_OF, SMALL_JOKER, TWO
from game.engine.dealing import shuffle
from game.engine.rules import Rules
from game.engine.state import Deal

HOUSE = "house"  # its label in a proof
POINTS = {ACE: 1, TWO: 2, SMALL_JOKER: 3, BIG_JOKER: 4}
LEAST_POINTS = 10  # the bots of every level nearly always bid on so many


def deal_to(labels: Sequence[str], rules: Rules, seed: str, randomness: Sequence[str]) -> Deal:
    """Deals to the seats that a proof names: as `shuffle` does, unless the house is among them."""
    if HOUSE not in labels:
        return shuffle(rules, seed, randomness)
    tries = (shuffle(rules, f"{seed}-{number}", randomness) for number in count())
    deal = next(each for each in tries if _points(each) >= LEAST_POINTS)
    house = labels.index(HOUSE)
    hands = tuple(deal.hands[rules.seat_after(seat, deal.first - house)] for seat in rules.seats)
    return deal._replace(hands=hands, first=house)


def _points(deal: Deal) -> int:
    return sum(POINTS.get(RANK_OF[card], 0) for card in deal.hands[deal.first])
