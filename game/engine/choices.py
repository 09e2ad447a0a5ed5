"""What a seat may do now. Buttons and commands both go by this."""

from game.engine.actions import Do
from game.engine.refusals import Refusal
from game.engine.state import Phase, State
from game.engine.variants import variant_of
from game.engine.variants.classic import TOP_BID, highest_bid

_YES = {
    Phase.BIDDING: Do.BID,
    Phase.CHALLENGING: Do.CHALLENGE,
    Phase.FOLLOWING: Do.FOLLOW,
    Phase.CALLING: Do.CALL,
    Phase.GRABBING: Do.GRAB,
    Phase.DOUBLING: Do.DOUBLE,
    Phase.PLAYING: Do.PLAY,
}
LANDLORDS_SECOND_TURN = 3


def refusal(state: State, seat: int, do: Do, dealt: int = 0) -> Refusal | None:
    """Says why this seat may not do this kind of thing now, or returns None if it may."""
    if state.is_over:
        return Refusal.HAND_OVER
    if do is Do.AUTOPLAY:
        return None
    if do is Do.REVEAL:
        return _reveal_refusal(state, seat, dealt)
    if do is Do.COUNTER:
        return None if _may_counter(state, seat) else Refusal.NOT_NOW
    if seat not in state.waiting:
        return Refusal.NOT_YOUR_TURN
    if do is Do.PASS and state.phase is Phase.PLAYING and state.to_beat is None:
        return Refusal.MUST_LEAD
    return None if do in (Do.PASS, Do.AUTO, _YES[state.phase]) else Refusal.NOT_NOW


def offers(state: State, seat: int) -> frozenset[Do]:
    """Lists the choices that a seat has, besides the automatic move and auto-play."""
    if state.is_over:
        return frozenset()
    candidates = (_YES[state.phase], Do.PASS, Do.COUNTER, Do.REVEAL)
    return frozenset(do for do in candidates if refusal(state, seat, do) is None)


def open_bids(state: State) -> tuple[int, ...]:
    return tuple(range(highest_bid(state) + 1, TOP_BID + 1))


def _may_counter(state: State, seat: int) -> bool:
    return (
        seat == state.landlord
        and state.phase is Phase.PLAYING
        and state.turns <= LANDLORDS_SECOND_TURN
        and bool(state.events(Do.CHALLENGE))
        and not state.events(Do.COUNTER)
    )


def _reveal_refusal(state: State, seat: int, dealt: int) -> Refusal | None:
    if not state.rules.reveal:
        return Refusal.NO_REVEAL
    if state.turns:
        return Refusal.REVEAL_TOO_LATE
    if state.events(Do.REVEAL):
        return Refusal.REVEAL_TAKEN
    if not dealt:
        return None if seat == state.landlord else Refusal.NOT_NOW
    variant = variant_of(state.rules)
    if not variant.has_timed_deal:
        return Refusal.NOT_NOW
    is_dealing = all(event.do is Do.AUTOPLAY for event in state.history)
    return None if is_dealing and variant.reveal_times(dealt) else Refusal.REVEAL_TOO_LATE
