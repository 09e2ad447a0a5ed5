from typing import NamedTuple

from game.engine.stakes import Adjustment, Bill, Factor, multiplier
from game.engine.state import Phase, State
from game.engine.variants import variant_of


class Settlement(NamedTuple):
    """Who pays what, and why. `multipliers`, `deltas` and `stars` go by seat."""

    landlord: int
    landlord_won: bool
    factors: tuple[Factor, ...]
    multipliers: tuple[int, ...]  # before caps; the landlord's is the largest of the farmers'
    adjustments: tuple[Adjustment, ...]
    deltas: tuple[int, ...]
    stars: tuple[int, ...] | None
    farmers: tuple[int, ...]  # in the order of play

    def has_won(self, seat: int) -> bool:
        return (seat == self.landlord) == self.landlord_won

    @property
    def payments(self) -> list[tuple[int, int, int]]:
        """Lists (payer, payee, amount) between the landlord and each farmer."""
        return [
            (farmer, self.landlord, -self.deltas[farmer])
            if self.landlord_won
            else (self.landlord, farmer, self.deltas[farmer])
            for farmer in self.farmers
        ]


def settle(state: State) -> Settlement:
    if state.phase is not Phase.FINISHED or state.landlord is None:
        raise ValueError("Only a hand that was played out can be settled.")
    variant, landlord = variant_of(state.rules), state.landlord
    seats, farmers = state.rules.seats, state.rules.seats_after(landlord)
    landlord_won = not state.hands[landlord]
    factors = tuple(variant.factors(state))
    times = {farmer: multiplier(factors, farmer) for farmer in farmers}
    bill = Bill(landlord, landlord_won, {seat: state.rules.rate * n for seat, n in times.items()})
    variant.apply_limits(state, bill)

    deltas = {seat: -paid if landlord_won else paid for seat, paid in bill.amounts.items()}
    deltas[landlord] = -sum(deltas.values())
    times[landlord] = max(times.values())
    multipliers = tuple(times[seat] for seat in seats)
    winners = (landlord,) if landlord_won else farmers
    return Settlement(
        landlord,
        landlord_won,
        factors,
        multipliers,
        tuple(bill.adjustments),
        tuple(deltas[seat] for seat in seats),
        variant.stars(multipliers, winners),
        farmers,
    )
