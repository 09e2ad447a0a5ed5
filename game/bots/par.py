"""Par: the points that each seat of a deal would expect if masters held all three hands.

It is for tournament scoring with a forced landlord. docs/ranked.md has the method.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import exp, log

from game.bots import master
from game.bots.cards.from_view import PASSING, opening_of
from game.bots.neural.judging import judge
from game.bots.neural.staking import bid_values
from game.engine import Action, Do, Phase, State, apply, settle, view_of
from game.engine.variants.classic import highest_bid

Auction = tuple[float, State]  # its chance, and the state at the first lead

BIDDING_HAZE = 0.3  # points: bids that are this close in value are about as likely
UNLIKELY = 0.01
PLAY_OUT_HAZES = (0.02, 0.025, 0.03, 0.035, 0.04, 0.045, 0.05, 0.055)
# They add up to less than 1, since each estimate has errors of its own.
GLANCE_WEIGHT, PLAY_OUT_WEIGHT = 0.4, 0.5
# A seat's estimate sees only its own cards. These, fitted to masters' hands, pool the three.
BIAS, LANDLORDS_WEIGHT, FARMERS_WEIGHT, EXTRAS_WEIGHT = -0.03, 0.81, 1.0, 0.54


def par_of(opening: State) -> list[float]:
    """Works out par by seat, from the state before the first bid, in a third of a second."""
    auctions = list(_auctions(opening, 1))
    ends = list(accumulate(chance for chance, _ in auctions))
    results = []
    for number, haze in enumerate(PLAY_OUT_HAZES):
        # The play-outs are shared among the auctions by their chances.
        share = (number + 0.5) / len(PLAY_OUT_HAZES)
        results.append(_play_out(auctions[sum(end < share for end in ends)][1], haze))
    return [
        round(GLANCE_WEIGHT * glance + PLAY_OUT_WEIGHT * sum(points) / len(results), 2)
        for glance, *points in zip(_glance(auctions), *results, strict=True)
    ]


def rough_par_of(opening: State) -> list[float]:
    """Works out par without play-outs: as fair, but less sharp, and twenty times as quick."""
    weight = GLANCE_WEIGHT + PLAY_OUT_WEIGHT
    return [round(weight * glance, 2) for glance in _glance(list(_auctions(opening, 1)))]


def _auctions(state: State, chance: float) -> Iterator[Auction]:
    """Yields each way in which masters might well bid."""
    if state.phase is not Phase.BIDDING:
        yield chance, state
        return
    (seat,) = state.waiting
    values = bid_values(view_of(state, seat))
    best = max(values.values())
    weights = {bid: exp((value - best) / BIDDING_HAZE) for bid, value in values.items()}
    likely = {bid: w for bid, w in weights.items() if chance * w >= UNLIKELY or w == 1}
    for bid, weight in likely.items():
        action = Action(seat, Do.BID, points=bid) if bid else Action(seat, Do.PASS)
        yield from _auctions(apply(state, action), chance * weight / sum(likely.values()))


def _play_out(state: State, haze: float) -> tuple[int, ...]:
    while not state.is_over:
        state = apply(state, master.play(view_of(state, state.waiting[0]), haze))
    return settle(state).deltas


def _glance(auctions: list[Auction]) -> list[float]:
    """Estimates each seat's points from the network alone, before any card is played."""
    openings = {state.landlord: state for _, state in auctions}
    worths = {landlord: _landlords_worth(state) for landlord, state in openings.items()}
    return [
        sum(
            chance
            * max(highest_bid(state), 1)
            * worths[state.landlord]
            * (2 if seat == state.landlord else -1)
            for chance, state in auctions
        )
        for seat in auctions[0][1].rules.seats
    ]


def _landlords_worth(state: State) -> float:
    """Estimates what the landlord wins from one farmer, at a bid of 1."""
    odds, extra = BIAS, 0.0
    for seat in state.rules.seats:
        (chance,), (own_extra,) = judge(opening_of(view_of(state, seat)), [PASSING])
        chance = min(max(chance, 0.001), 0.999)
        weight = LANDLORDS_WEIGHT if seat == state.landlord else -FARMERS_WEIGHT
        odds += weight * log(chance / (1 - chance))
        extra += own_extra if seat == state.landlord else -own_extra
    return 2 / (1 + exp(-odds)) - 1 + EXTRAS_WEIGHT * extra
