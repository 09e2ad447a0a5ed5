"""Master's bids and raises, from the network's value of a hand and what the others have said."""

from game.bots.cards.claims import Claim, claim_in
from game.bots.cards.from_view import (
    PASSING,
    auction_of,
    opening_of,
    options_in,
    seat_of,
    situation_of,
)
from game.bots.cards.packed import NATURALS
from game.bots.cards.situation import LANDLORD, Situation
from game.bots.neural.judging import judge
from game.bots.neural.signals import CLAIM_SIGNAL, SIGNAL, odds_shift, shifted
from game.engine import Action, Do, Phase, View
from game.engine.stakes import multiplier
from game.engine.variants.two import GRAB_TIMES

STAKE_PER_WIN = 1.4  # with bombs and spring, what a change in the odds is worth
STAKE_PER_LATER_SEAT = 0.6  # the stake that each seat still to speak may be expected to name
BID_CAUTION = {1: 0.0, 2: 0.04, 3: 0.08}  # a high bid that loses may be doubled
POINTS_TO = {Do.CHALLENGE: 0.25, Do.FOLLOW: 0.1, Do.DOUBLE: 0.1, Do.COUNTER: 0.2}
POINTS_TO_SUPER_DOUBLE = 0.5
CLAIM_CAUTION = (0.3, 0.5, 0.3, 0.15, 0.3)  # by the cards conceded; fitted, as the signals are
REVEAL_MARGIN = 1.4  # wide, since people may use an open hand better than the network does


def stake(view: View) -> Action | None:
    if view.phase is Phase.PLAYING:
        return _raise_in_play(view)
    if view.landlord is None:
        values = _auction_values(view)
        best = max(values, key=values.__getitem__)
        return None if best.do is Do.PASS else best
    do, points = _raise_on_offer(view)
    times = view.rules.doubles[-1] if points > POINTS_TO_SUPER_DOUBLE else 2
    return Action(seat_of(view), do, times=times) if points > POINTS_TO[do] else None


def answer_values(view: View) -> dict[Action, float]:
    """Estimates the seat's points, at a rate of 1, after each answer to a question before play."""
    if view.landlord is None:
        return _auction_values(view)
    seat, (do, points) = seat_of(view), _raise_on_offer(view)
    farmers = view.rules.seats_after(seat) if seat == view.landlord else (seat,)
    points *= sum(multiplier(view.factors, farmer) for farmer in farmers)
    raises = view.rules.doubles if do is Do.DOUBLE else (2,)
    return {Action(seat, Do.PASS): points} | {
        Action(seat, do, times=times): times * points for times in raises
    }


def counter_values(view: View) -> tuple[float, float]:
    """Estimates the points of a landlord who is to play, without a counter and with one."""
    points = _points_in_play(view)
    stakes = {
        seat: multiplier(view.factors, seat) for seat in view.rules.seats_after(seat_of(view))
    }
    raised = sum(stakes[e.seat] for e in view.history if e.do in (Do.CHALLENGE, Do.FOLLOW))
    return sum(stakes.values()) * points, (sum(stakes.values()) + raised) * points


def is_worth_countering(view: View) -> bool:
    return _points_in_play(view) > POINTS_TO[Do.COUNTER]


def bid_values(view: View) -> dict[int, float]:
    """Estimates the points from each open bid, and under the key 0 from passing."""
    points = _as_landlord(view)
    values = {bid: 2 * bid * (points - BID_CAUTION[bid]) for bid in view.bids}
    return {0: _value_of_passing(view, view.bids[0] - 1)} | values


def _auction_values(view: View) -> dict[Action, float]:
    """Estimates the points from passing, which comes first, and from each other answer."""
    seat, times = seat_of(view), multiplier(view.factors)
    passing = Action(seat, Do.PASS)
    if claim := claim_in(view):
        return dict(zip((passing, claim.action), _claim_values(view, claim), strict=True))
    if view.phase is Phase.BIDDING:
        values = bid_values(view).items()
        return {Action(seat, Do.BID, points=bid) if bid else passing: of for bid, of in values}
    if view.phase is Phase.CALLING:
        calling = 2 * _as_landlord(view)
        return {passing: times * _value_of_passing(view, 0), Action(seat, Do.CALL): times * calling}
    # A grab doubles the stake, and a landlord has two farmers.
    grabbing = 2 * 2 * (_as_landlord(view) - BID_CAUTION[3])
    return {passing: times * _against_bidder(view), Action(seat, Do.GRAB): times * grabbing}


def _raise_on_offer(view: View) -> tuple[Do, float]:
    """Finds what the seat is asked before play, and its points for each stake."""
    (do,) = view.offers & {Do.CHALLENGE, Do.FOLLOW, Do.DOUBLE}
    return do, _points(opening_of(view), odds_shift(view, view.landlord))


def _claim_values(view: View, claim: Claim) -> tuple[float, float]:
    """Weighs leaving it to the other against being landlord of two, a card further behind."""
    shift = odds_shift(view, None)
    points = (
        _points(auction_of(view, LANDLORD, claim.conceded), shift) - CLAIM_CAUTION[claim.conceded]
    )
    as_farmer = auction_of(view, LANDLORD + 1, view.conceded)
    if claim.conceded:
        declining = GRAB_TIMES[view.conceded] * _points(as_farmer, shift)
    elif view.seat == view.first:
        declining = STAKE_PER_LATER_SEAT * _points(as_farmer, -CLAIM_SIGNAL[0])
    else:
        declining = _points(as_farmer, shift) if view.rules.forced_landlord else 0
    return declining, GRAB_TIMES[claim.conceded] * points


def _as_landlord(view: View) -> float:
    return _points(auction_of(view, LANDLORD), odds_shift(view, view.seat))


def _as_farmer(view: View, landlord: int, more_shift: float = 0) -> float:
    situation = auction_of(view, (seat_of(view) - landlord) % len(view.rules.seats))
    return _points(situation, odds_shift(view, landlord) + more_shift)


def _value_of_passing(view: View, standing_bid: int) -> float:
    if standing_bid:
        return standing_bid * _against_bidder(view)
    spoken = {event.seat for event in view.history if event.do is Do.PASS}
    later = [seat for seat in view.rules.seats_after(seat_of(view)) if seat not in spoken]
    if not later and view.rules.forced_landlord and view.first is not None:
        return _as_farmer(view, view.first)
    return sum(STAKE_PER_LATER_SEAT * _as_farmer(view, seat, -SIGNAL[Do.CALL]) for seat in later)


def _against_bidder(view: View) -> float:
    bidders = [event.seat for event in view.history if event.do in (Do.BID, Do.CALL, Do.GRAB)]
    return _as_farmer(view, bidders[-1])


def _raise_in_play(view: View) -> Action | None:
    """Counters or reveals if that pays. A counter waits for the second turn, when more is known."""
    if Do.COUNTER in view.offers and view.plays():
        return Action(seat_of(view), Do.COUNTER) if is_worth_countering(view) else None
    if Do.REVEAL not in view.offers or _is_capped(view):
        return None
    situation, shift = situation_of(view), odds_shift(view, view.landlord)
    points = _best_points(view, situation, shift)
    shown = situation.own._replace(known=situation.hand & NATURALS)
    revealed = situation._replace(revealed=1, own=shown)
    wanted = points > 0 and 2 * _best_points(view, revealed, shift) > points + REVEAL_MARGIN
    return Action(seat_of(view), Do.REVEAL) if wanted else None


def _is_capped(view: View) -> bool:
    cap = view.rules.farmer_cap
    return cap is not None and 2 * multiplier(view.factors) > cap


def _points(situation: Situation, shift: float) -> float:
    """Estimates the seat's points before play, in stakes between the landlord and one farmer."""
    (chance,), (extra,) = judge(situation, [PASSING])
    return _shifted_points(chance, extra, shift)


def _points_in_play(view: View) -> float:
    return _best_points(view, situation_of(view), odds_shift(view, view.landlord))


def _best_points(view: View, situation: Situation, shift: float) -> float:
    chances, extras = judge(situation, options_in(view, cheapest_wings=True))
    return _shifted_points(*max(zip(chances, extras, strict=True)), shift)


def _shifted_points(chance: float, extra: float, shift: float) -> float:
    return 2 * chance - 1 + extra + 2 * STAKE_PER_WIN * (shifted(chance, shift) - chance)
