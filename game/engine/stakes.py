"""The parts that every variant builds its multiplier and its payments from."""

from collections.abc import Iterable
from enum import StrEnum
from math import prod
from typing import NamedTuple

from game.engine.actions import Do
from game.engine.rules import seats_after
from game.engine.state import Phase, State


class Cause(StrEnum):
    BID = "bid"
    START = "start"
    GRAB = "grab"
    ONE_JOKER = "bottom_one_joker"
    PAIR = "bottom_pair"
    STRAIGHT = "bottom_straight"
    FLUSH = "bottom_flush"
    TRIO = "bottom_trio"
    STRAIGHT_FLUSH = "bottom_straight_flush"
    BOTH_JOKERS = "bottom_both_jokers"
    REVEAL = "reveal"
    BOMBS = "bombs"
    SPRING = "spring"
    ANTI_SPRING = "anti_spring"
    CHALLENGE = "challenge"
    FOLLOW = "follow"
    COUNTER = "counter"
    LANDLORD_DOUBLE = "landlord_double"
    DOUBLE = "double"


class Factor(NamedTuple):
    """One line of the multiplier. With a `farmer`, it is on that farmer's stake alone."""

    cause: Cause
    times: int
    farmer: int | None = None


class Limit(StrEnum):
    FARMER_CAP = "farmer_cap"
    LANDLORD_CAP = "landlord_cap"
    PURSE = "purse"
    LIABILITY = "liability"


class Adjustment(NamedTuple):
    """Why a payment is not simply the rate times the multiplier, and whose limit it was."""

    limit: Limit
    seat: int


class Bill:
    """What passes between the landlord and each farmer, as one limit after another is applied."""

    def __init__(self, landlord: int, landlord_won: bool, owed: dict[int, int]) -> None:
        self.landlord = landlord
        self.landlord_won = landlord_won
        self.amounts = dict(owed)
        self.adjustments: list[Adjustment] = []

    def limit_farmer(self, farmer: int, most: int, limit: Limit) -> None:
        if self.amounts[farmer] > most:
            self.amounts[farmer] = most
            self.adjustments.append(Adjustment(limit, farmer))

    def limit_landlord(self, most: int, limit: Limit) -> None:
        """Splits `most` in proportion; an odd coin goes with the farmer after the landlord."""
        total = sum(self.amounts.values())
        if total > most:
            after, before = seats_after(self.landlord)
            share = most * self.amounts[before] // total
            self.amounts = {after: most - share, before: share}
            self.adjustments.append(Adjustment(limit, self.landlord))

    def limit_to_purses(self, purses: tuple[int, ...] | None) -> None:
        if purses and self.landlord_won:
            for farmer in seats_after(self.landlord):
                self.limit_farmer(farmer, purses[farmer], Limit.PURSE)
        elif purses:
            self.limit_landlord(purses[self.landlord], Limit.PURSE)


def multiplier(factors: Iterable[Factor], farmer: int | None = None) -> int:
    """Works out a farmer's multiplier, or with no farmer the part that both share."""
    return prod(factor.times for factor in factors if factor.farmer in (None, farmer))


def spring(state: State) -> list[Factor]:
    if state.phase is not Phase.FINISHED:
        return []
    players = [event.seat for event in state.events(Do.PLAY)]
    if set(players) == {state.landlord}:
        return [Factor(Cause.SPRING, 2)]
    if sum(seat == state.landlord for seat in players) == 1:
        return [Factor(Cause.ANTI_SPRING, 2)]
    return []
