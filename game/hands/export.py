from collections.abc import Sequence

from game.hands.models import Hand, HandSeat
from game.records.record import Proof, Record


def proof_of(hand: Hand) -> Proof:
    return Proof(hand.seed, tuple(hand.seat_labels), tuple(hand.randomness))


def record_of(hand: Hand, seats: Sequence[HandSeat]) -> Record:
    opening = hand.opening_state()
    names = tuple(seat.name for seat in seats)
    actions = tuple(hand.actions())
    return Record(opening.rules, opening.deal, opening.purses, actions, names, proof_of(hand))
