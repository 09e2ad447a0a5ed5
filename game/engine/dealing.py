"""A deal that anyone can check afterwards. docs/shuffle.md gives the method in words."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from game.engine.cards import TWO
from game.engine.rules import HAND_SIZE, SEATS, Rules, Wild
from game.engine.state import Deal
from game.engine.variants import variant_of


def commitment(seed: str, seats: Sequence[str]) -> str:
    """Shown before the players add their randomness, it binds the seed and the seat order."""
    return _digest("commit", seed, *seats).hex()


def shuffle(rules: Rules, seed: str, randomness: Sequence[str] = ("", "", "")) -> Deal:
    stream = (byte for block in count() for byte in _digest("deal", seed, *randomness, str(block)))
    deck = list(rules.deck)
    for last in range(len(deck) - 1, 0, -1):
        other = _below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    dealt = HAND_SIZE * len(SEATS)
    marked = _below(dealt, stream)
    return Deal(
        hands=tuple(tuple(deck[seat : dealt : len(SEATS)]) for seat in SEATS),
        bottom=tuple(deck[dealt:]),
        first=marked % len(SEATS),
        wild_rank=_below(TWO + 1, stream) if rules.wild is Wild.RANK else None,
        face_up=deck[marked] if variant_of(rules).shows_face_up_card else None,
    )


def _digest(*parts: str) -> bytes:
    return sha256("|".join(parts).encode()).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    """Skipping the bytes past the last whole multiple keeps every result equally likely."""
    return next(byte for byte in stream if byte < 256 - 256 % bound) % bound
