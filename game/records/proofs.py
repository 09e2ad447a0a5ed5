"""Checks a record's deal against the shuffle proof that it carries."""

from typing import Any

from game.engine import Deal, Rules
from game.engine.dealing import commitment
from game.engine.house_deal import deal_to
from game.records.fields import Field, InvalidRecord
from game.records.record import Proof


def checked_proof(record: Field, rules: Rules, deal: Deal) -> Proof | None:
    """Returns the record's proof, or None if it has none of our shape.

    Raises InvalidRecord if the deal does not follow from it.
    """
    given: Any = record.entries().get("proof")
    if not _has_our_shape(given, len(rules.seats)):
        return None
    proof = Proof(given["seed"], tuple(given["seats"]), tuple(given["randomness"]))
    # With the separator inside a part, one commitment could be opened as several seeds.
    for part in (proof.seed, *proof.seats, *proof.randomness):
        if "|" in part or not part.isprintable():
            raise InvalidRecord("proof", 'its parts must be printable and free of "|"')
    if commitment(proof.seed, proof.seats) != given["commitment"].lower():
        raise InvalidRecord("proof.commitment", "is not the hash of the seed and the seats")
    proven = deal_to(proof.seats, rules, proof.seed, proof.randomness)
    face_up = record.optional("face_up")
    agreements = {
        **{f"hands[{seat}]": deal.hands[seat] == proven.hands[seat] for seat in rules.seats},
        "bottom": deal.bottom == proven.bottom,
        "first": deal.first == proven.first,
        "wild_rank": deal.wild_rank == proven.wild_rank,
        "face_up": face_up is None or face_up.cards() == (proven.face_up,),
    }
    for place, agrees in agreements.items():
        if not agrees:
            raise InvalidRecord(place, "is not what the proof's seed and randomness deal")
    return proof


def _has_our_shape(proof: Any, seats: int) -> bool:
    if not isinstance(proof, dict):
        return False
    lists: list[Any] = [proof.get("seats"), proof.get("randomness")]
    if not all(isinstance(each, list) and len(each) == seats for each in lists):
        return False
    parts = (proof.get("commitment"), proof.get("seed"), *lists[0], *lists[1])
    return all(isinstance(part, str) for part in parts)
