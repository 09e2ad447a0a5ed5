"""Cards are their codes ("3S", "BJ"); ranks are numbers in order of strength."""

from collections.abc import Iterable
from functools import cache

Card = str
Cards = tuple[Card, ...]
Rank = int

RANK_NAMES = (*"3456789TJQKA2", "BJ", "RJ")
ACE, TWO, SMALL_JOKER, BIG_JOKER = 11, 12, 13, 14
SUITS = "SHDC"
WILD_CARD = "WW"

DECK: Cards = (*(name + suit for name in RANK_NAMES[:SMALL_JOKER] for suit in SUITS), "BJ", "RJ")
# The extra card has no rank of its own; it sorts above the jokers.
RANK_OF: dict[Card, Rank] = {card: index // 4 for index, card in enumerate(DECK)}
RANK_OF |= {"RJ": BIG_JOKER, WILD_CARD: BIG_JOKER + 1}

_PLACE = {card: index for index, card in enumerate((*DECK, WILD_CARD))}


def is_wild(card: Card, wild_rank: Rank | None) -> bool:
    return card == WILD_CARD or RANK_OF[card] == wild_rank


def low_to_high(cards: Iterable[Card]) -> Cards:
    """Sorts cards by rank, and equal ranks in the order ♠ ♥ ♦ ♣."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def as_held(cards: Iterable[Card], wild_rank: Rank | None = None) -> Cards:
    """Sorts cards as a hand is shown at the table: wild cards, then high to low."""
    return tuple(sorted(cards, key=_places_in_hand(wild_rank).__getitem__))


@cache
def _places_in_hand(wild_rank: Rank | None) -> dict[Card, int]:
    in_order = sorted(_PLACE, key=lambda card: (not is_wild(card, wild_rank), -RANK_OF[card]))
    return {card: place for place, card in enumerate(in_order)}
