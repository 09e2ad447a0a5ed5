"""The parts that every variant builds its multiplier and its payments from."""

from collections.abc import Iterable
from enum import StrEnum
from math import prod
from typing import NamedTuple

from game.engine.actions import Do
from game.engine.cards import ACE, RANK_OF, SMALL_JOKER, Cards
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
        """Takes what is `owed` by farmer, in the order of play."""
        self.landlord = landlord
        self.landlord_won = landlord_won
        self.farmers = tuple(owed)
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
            after, *later = self.farmers
            shares = {farmer: most * self.amounts[farmer] // total for farmer in later}
            self.amounts = {after: most - sum(shares.values()), **shares}
            self.adjustments.append(Adjustment(limit, self.landlord))

    def limit_to_purses(self, purses: tuple[int, ...] | None) -> None:
        if purses and self.landlord_won:
            for farmer in self.farmers:
                self.limit_farmer(farmer, purses[farmer], Limit.PURSE)
        elif purses:
            self.limit_landlord(purses[self.landlord], Limit.PURSE)


def multiplier(factors: Iterable[Factor], farmer: int | None = None) -> int:
    """Works out a farmer's multiplier, or with no farmer the part that all share."""
    return prod(factor.times for factor in factors if factor.farmer in (None, farmer))


def bombs_played(state: State) -> int:
    """Counts the bombs and rockets so far."""
    return sum(1 for event in state.history if event.play and event.play.combination.power)


def bottom_bonus(bottom: Cards) -> Factor | None:
    low, middle, high = sorted(RANK_OF[card] for card in bottom)
    is_straight = (middle, high) == (low + 1, low + 2) and high <= ACE
    is_flush = high < SMALL_JOKER and len({card[1] for card in bottom}) == 1
    best_first = (
        (middle >= SMALL_JOKER, Cause.BOTH_JOKERS, 4),
        (is_straight and is_flush, Cause.STRAIGHT_FLUSH, 4),
        (low == high, Cause.TRIO, 4),
        (is_flush, Cause.FLUSH, 3),
        (is_straight, Cause.STRAIGHT, 3),
        (middle in (low, high), Cause.PAIR, 2),
        (high >= SMALL_JOKER, Cause.ONE_JOKER, 2),
    )
    return next((Factor(cause, times) for holds, cause, times in best_first if holds), None)


def spring(state: State) -> list[Factor]:
    if state.phase is not Phase.FINISHED:
        return []
    players = [event.seat for event in state.events(Do.PLAY)]
    if set(players) == {state.landlord}:
        return [Factor(Cause.SPRING, 2)]
    if sum(seat == state.landlord for seat in players) == 1:
        return [Factor(Cause.ANTI_SPRING, 2)]
    return []
