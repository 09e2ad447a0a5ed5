"""A deal that anyone can check afterwards. docs/shuffle.md gives the method in words."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from game.engine.cards import RANK_OF, TWO, Card
from game.engine.rules import HAND_SIZE, Dealing, Rules, Wild
from game.engine.state import Deal
from game.engine.variants import variant_of

STICKS, OUT_OF = 4, 9  # how often a card draws its like: between 2 and 3 bombs a deal


def commitment(seed: str, seats: Sequence[str]) -> str:
    """Hashes the seed and the seat order, to be shown before the players add their randomness."""
    return _digest("commit", seed, *seats).hex()


def shuffle(rules: Rules, seed: str, randomness: Sequence[str] | None = None) -> Deal:
    """Deals from a seed and each seat's randomness, which is empty unless it is given."""
    seats = len(rules.seats)
    dealt = HAND_SIZE * seats
    randomness = [""] * seats if randomness is None else randomness
    stream = (byte for block in count() for byte in _digest("deal", seed, *randomness, str(block)))
    deck = list(rules.deck)
    for last in range(len(deck) - 1, 0, -1):
        other = _below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    if rules.deal is Dealing.CLUMPED:
        deck = _clumped(deck, rules, stream)
    marked = _below(dealt, stream)
    return Deal(
        hands=tuple(tuple(deck[seat:dealt:seats]) for seat in rules.seats),
        bottom=tuple(deck[dealt : dealt + rules.bottom_size]),
        first=marked % seats,
        wild_rank=_below(TWO + 1, stream) if rules.wild is Wild.RANK else None,
        face_up=deck[marked] if variant_of(rules).shows_face_up_card else None,
    )


def _clumped(shuffled: Sequence[Card], rules: Rules, stream: Iterator[int]) -> list[Card]:
    """Gathers equal ranks, cuts, and stacks the deck so that each seat is dealt one block."""
    deck = list(shuffled)
    for place in range(1, len(deck)):
        if _below(OUT_OF, stream) < STICKS:
            rank = RANK_OF[deck[place - 1]]
            like = next((at for at in range(place, len(deck)) if RANK_OF[deck[at]] == rank), place)
            deck[place], deck[like] = deck[like], deck[place]
    cut = _below(len(deck), stream)
    deck = deck[cut:] + deck[:cut]
    # The blocks beside the bottom gain most from it, so they must not always go to the same seats.
    turn = _below(len(rules.seats), stream)
    starts = [HAND_SIZE * rules.seat_after(seat, turn) for seat in rules.seats]
    stacked = [deck[start + step] for step in range(HAND_SIZE) for start in starts]
    return stacked + deck[len(stacked) :]


def _digest(*parts: str) -> bytes:
    return sha256("|".join(parts).encode()).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    """Draws a number below `bound`, skipping the bytes that would make some more likely."""
    return next(byte for byte in stream if byte < 256 - 256 % bound) % bound
