"""Worked settlements: one deal, played out under each rule set."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from game import wording
from game.engine import Action, Deal, Do, Rules, Settlement, apply, settle, start

# Seat 0 is always the landlord.
NAMES = (
    pgettext_lazy("rules", "Landlord"),
    pgettext_lazy("rules", "Farmer A"),
    pgettext_lazy("rules", "Farmer B"),
)
_FARMERS = (1, 2)

_STRAIGHT = "4H 5H 6S 7S 8S 9S TS"
_AEROPLANE = "JS JH JD QS QH QD"
_TRIO_CHAIN = "6H 6D 6C 7H 7D 7C 8H 8D 8C 9H 9D 9C TH TD TC"
_THREES, _KINGS, _ROCKET = "3S 3H 3D 3C", "KS KH KD KC", "BJ RJ"
_HANDS = (
    f"{_STRAIGHT} {_AEROPLANE} {_THREES}",
    f"{_TRIO_CHAIN} {_ROCKET}",
    f"{_KINGS} 4D 4C 5D 5C JC QC AS AH AD AC 2H 2D 2C",
)
_DEAL = Deal(tuple(tuple(hand.split()) for hand in _HANDS), ("4S", "5S", "2S"), first=0)

# Turn by turn; an empty string is a pass.
_LANDLORD_WINS = (_STRAIGHT, "", "", f"{_AEROPLANE} 4S 5S", "", "", "2S", "BJ", "", _THREES)
_FARMERS_WIN = (_STRAIGHT, "", _KINGS, "", _ROCKET, "", "", _TRIO_CHAIN)


class Worked(NamedTuple):
    rate: int
    result: Settlement

    @property
    def lines(self) -> list[tuple[str, list[int | None]]]:
        """Each factor's name, and what it does to each farmer's stake."""
        return [
            (str(wording.CAUSES[cause]), [times if on in (None, s) else None for s in _FARMERS])
            for cause, times, on in self.result.factors
        ]

    @property
    def stakes(self) -> list[int]:
        return [self.rate * self.result.multipliers[farmer] for farmer in _FARMERS]

    @property
    def limits(self) -> list[str]:
        adjustments = self.result.adjustments
        return [wording.LIMITS[limit] % {"name": NAMES[seat]} for limit, seat in adjustments]

    @property
    def deltas(self) -> list[tuple[str, int]]:
        return list(zip(map(str, NAMES), self.result.deltas, strict=True))


def _worked(
    rules: Rules, calls: list[Action], turns: tuple[str, ...], purses: list[int] | None = None
) -> Worked:
    state = start(rules, _DEAL, purses)
    for call in calls:
        state = apply(state, call)
    for cards in turns:
        action = Action(state.waiting[0], Do.PLAY if cards else Do.PASS, tuple(cards.split()))
        state = apply(state, action)
    return Worked(rules.rate, settle(state))


_CLASSIC = Rules.of("classic", rate=10)
_BID = Action(0, Do.BID, points=3)
_CHALLENGED = [_BID, Action(1, Do.CHALLENGE), Action(2, Do.PASS)]
_CALLED = [Action(0, Do.CALL), Action(1, Do.PASS), Action(2, Do.PASS)]
_DOUBLED = [Action(0, Do.PASS), Action(1, Do.DOUBLE), Action(2, Do.PASS)]

WORKED = {
    "classic": _worked(_CLASSIC, [*_CHALLENGED, Action(0, Do.COUNTER)], _LANDLORD_WINS),
    "short_purse": _worked(_CLASSIC, _CHALLENGED, _FARMERS_WIN, purses=[200, 5000, 5000]),
    "happy": _worked(Rules.of("happy", rate=5), _CALLED + _DOUBLED, _FARMERS_WIN),
    "tournament": _worked(Rules.of("tournament", rate=100), [_BID], _FARMERS_WIN),
}
