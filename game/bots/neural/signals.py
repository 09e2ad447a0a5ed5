"""What the other seats' bids and raises say about their hands, which the network cannot hear."""

from collections.abc import Iterable
from itertools import pairwise
from math import exp

from game.bots.cards.from_view import seat_of
from game.engine import Do, Phase, View
from game.engine.state import Event

# In log-odds for the speaker's side.
BID_SIGNAL = {1: 0.2, 2: 0.4, 3: 0.9}
SIGNAL = {Do.CALL: 0.65, Do.GRAB: 1.1, Do.CHALLENGE: 1.8, Do.FOLLOW: 0.6, Do.DOUBLE: 0.6}
PASS_SIGNAL = -0.25  # when nobody had bid or called
LATE_PASS_SIGNAL = -0.1
SHARE_IN_PLAY = 0.55  # the cards that have been played tell the network the rest
# For two players, fitted to masters' hands: the other's last word, by the grabs made so far.
CLAIM_SIGNAL = (0.5, 0.6, 0.5, 0.4, 0.5)
DECLINE_SIGNAL = (-1.05, -0.45, 0.7, 0.7)  # whoever declines later has grabbed before
FIRST_PASS_SIGNAL = -1.2
# Of two players: a chance, and how often masters then won, from `tests.bench.calibration --two`.
FOUND_FOR_TWO = ((0, 0), (0.05, 0.05), (0.25, 0.275), (0.55, 0.58), (0.75, 0.735), (1, 1))


def shifted(chance: float, shift: float) -> float:
    favoured = chance * exp(shift)
    return favoured / (favoured + 1 - chance)


def odds_shift(view: View, landlord: int | None) -> float:
    """Sums what the others have said, in log-odds. The network takes their hands as average."""
    if len(view.rules.seats) == 2:
        return -_signal_of_rival(view)
    signals = dict.fromkeys(view.rules.seats, 0.0)
    for index, event in enumerate(view.history):
        if signal := _signal(event, view.history[:index]):
            signals[event.seat] = max(signals[event.seat], signal) if signal > 0 else signal
    return sum(
        -signals[other] if landlord in (view.seat, other) else signals[other]
        for other in view.rules.seats_after(seat_of(view))
    )


def stated_chances(view: View, chances: Iterable[float]) -> list[float]:
    """Turns the network's chances in card play into those that master states."""
    shift = odds_shift(view, view.landlord)
    if len(view.rules.seats) > 2:
        return [shifted(chance, SHARE_IN_PLAY * shift) for chance in chances]
    return [_as_found_for_two(min(shifted(chance, shift), 1)) for chance in chances]


def _as_found_for_two(chance: float) -> float:
    (x0, y0), (x1, y1) = next(pair for pair in pairwise(FOUND_FOR_TWO) if chance <= pair[1][0])
    return y0 + (y1 - y0) * (chance - x0) / (x1 - x0)


def _signal_of_rival(view: View) -> float:
    signal, grabs = 0.0, 0
    for event in view.history:
        grabs += event.do is Do.GRAB
        if event.seat == view.seat or event.is_automatic or event.phase is Phase.PLAYING:
            continue
        if event.do in (Do.CALL, Do.GRAB):
            signal = CLAIM_SIGNAL[grabs]
        elif event.do is Do.PASS:
            signal = FIRST_PASS_SIGNAL if event.phase is Phase.CALLING else DECLINE_SIGNAL[grabs]
    return signal


def _signal(event: Event, earlier: tuple[Event, ...]) -> float:
    if event.do is Do.BID:
        return BID_SIGNAL[event.points]
    if event.do is Do.PASS and event.phase in (Phase.BIDDING, Phase.CALLING, Phase.GRABBING):
        bidders = {each.seat for each in earlier if each.do in (Do.BID, Do.CALL)}
        if event.is_automatic or event.seat in bidders:
            return 0
        return LATE_PASS_SIGNAL if bidders else PASS_SIGNAL
    return SIGNAL.get(event.do, 0)
