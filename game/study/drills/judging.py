"""What the drills have the pool work out."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from game import engine
from game.engine import Action, Do, Phase, Rules, State
from game.study.coach.reasons import Reason
from game.study.coach.report import reason_of
from game.study.review import Decision, decision_on

RULES = Rules.of("classic")
ROUND = 10
# In points, between passing and the best bid. Any nearer, and both are right; further, and it is
# too plain to ask.
LEAST_GAP, MOST_GAP = 1.2, 3.5


class Judged(NamedTuple):
    decision: Decision
    reason: Reason | None


class Auction(NamedTuple):
    deal: int  # of the round's
    bids: list[int]  # so far; 0 is a pass


def judge(state: State, action: Action) -> Judged:
    decision = decision_on(state, action)
    return Judged(decision, reason_of(decision))


def choose_round(seed: str) -> list[Auction]:
    """Find auctions worth a thought. In each, master is as likely to bid as to pass."""
    toss, deals = Random(seed), count()

    def find(is_to_bid: bool) -> Auction:
        moments = (moment for deal in deals for moment in _worth_asking(seed, deal))
        return next(auction for auction, bids in moments if bids is is_to_bid)

    return [find(toss.random() < 0.5) for _ in range(ROUND)]


def state_of(seed: str, auction: Auction) -> State:
    """Deal, and make the bids so far, which leave seat 0 to speak."""
    deal = engine.shuffle(RULES, f"bidding drill {seed} {auction.deal}")
    spoken = len(auction.bids)
    speaker = RULES.seat_after(deal.first, spoken)
    hands = deal.hands[speaker:] + deal.hands[:speaker]
    state = engine.start(RULES, deal._replace(hands=hands, first=-spoken % len(hands)))
    for points in auction.bids:
        state = engine.apply(state, _bid(state, points))
    return state


def _worth_asking(seed: str, deal: int) -> Iterator[tuple[Auction, bool]]:
    """Yield moments of master's auction on a deal, and whether it then bids."""
    bids: list[int] = []
    state = state_of(seed, Auction(deal, bids))
    while state.phase is Phase.BIDDING:
        passing = decision_on(state, _bid(state, 0))
        best_bid = max(each.worth for each in passing.options if each.event.do is Do.BID)
        if LEAST_GAP <= abs(best_bid - passing.made.worth) <= MOST_GAP:
            yield Auction(deal, bids), not passing.agrees
        bids = [*bids, passing.better.event.points]
        state = engine.apply(state, _bid(state, bids[-1]))


def _bid(state: State, points: int) -> Action:
    return Action(state.waiting[0], Do.BID if points else Do.PASS, points=points)
