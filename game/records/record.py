from typing import Any, NamedTuple

from game.engine import Action, Deal, Rules
from game.engine.cards import RANK_NAMES
from game.engine.dealing import commitment

FORMAT = 1


class Proof(NamedTuple):
    """What a deal follows from. `seats` are labels such as "player:12" or "bot"."""

    seed: str
    seats: tuple[str, ...]
    randomness: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        return {
            "commitment": commitment(self.seed, self.seats),
            "seed": self.seed,
            "seats": list(self.seats),
            "randomness": list(self.randomness),
        }


class Record(NamedTuple):
    """One hand. Without `purses`, nobody is short."""

    rules: Rules
    deal: Deal
    purses: tuple[int, ...] | None
    actions: tuple[Action, ...]
    names: tuple[str, ...] | None = None
    proof: Proof | None = None

    def as_dict(self) -> dict[str, Any]:
        deal = self.deal
        entries = {
            "format": FORMAT,
            "rules": self.rules.as_dict(),
            "names": list(self.names) if self.names else None,
            "hands": [" ".join(hand) for hand in deal.hands],
            "bottom": " ".join(deal.bottom),
            "first": deal.first,
            "face_up": deal.face_up,
            "wild_rank": None if deal.wild_rank is None else RANK_NAMES[deal.wild_rank],
            "balances": list(self.purses) if self.purses else None,
            "actions": [action.as_dict() for action in self.actions],
            "proof": self.proof.as_dict() if self.proof else None,
        }
        return {key: value for key, value in entries.items() if value is not None}
