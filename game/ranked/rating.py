"""The rating's arithmetic. It is pure, and docs/ranked.md explains it."""

from collections.abc import Collection, Sequence
from math import sqrt
from typing import NamedTuple

from game.engine import Rules, State, settle
from game.engine.actions import INTERJECTIONS

RULES = Rules.of("tournament", forced_landlord=True, guided_auto=True)

# Measured by tests.bench.rating, with master's figure as the fixed point.
BOT_RATINGS = {
    "easy": 1380,
    "keen": 1450,
    "normal": 1610,
    "skilled": 1740,
    "master": 1900,
}
RETIRED_BOT_RATINGS = {"seasoned": 1630, "expert": 1780}  # no longer dealt, but in stored hands

START = 1500
PER_POINT = 200  # a lead of this much over both others is worth a point a hand
HAND_NOISE = 1000  # how far one hand's result strays, as a rating
# A rating's weight is the hands that it rests on. Older ones fade, so that it can follow a player.
PRIOR_WEIGHT, ESTABLISHED, MOST_WEIGHT = 16, 20, 120
KEPT_BY_RESET, WEIGHT_AFTER_RESET = 0.8, 60


class Rated(NamedTuple):
    rating: int = START
    weight: int = 0

    @classmethod
    def bot(cls, level: str) -> "Rated":
        return cls((BOT_RATINGS | RETIRED_BOT_RATINGS)[level], MOST_WEIGHT)

    @property
    def is_provisional(self) -> bool:
        return self.weight < ESTABLISHED

    @property
    def hands_to_go(self) -> int:
        return max(ESTABLISHED - self.weight, 0)

    @property
    def deviation(self) -> int:
        return round(HAND_NOISE / sqrt(PRIOR_WEIGHT + self.weight))

    @property
    def fading(self) -> float:
        """The share of the rating that its next hand replaces."""
        return 1 / (PRIOR_WEIGHT + self.weight + 1)

    def worth_of(self, points: float) -> int:
        """Turn points beyond what was asked into rating."""
        return round(PER_POINT * points / (PRIOR_WEIGHT + self.weight + 1))

    def after(self, showing: "Showing", most_gain: int | None = None) -> "Rated":
        change = self.worth_of(showing.surplus)
        if showing.cannot_gain if change > 0 else showing.cannot_lose:
            change = 0
        elif most_gain is not None:
            change = min(change, most_gain)
        return Rated(self.rating + change, min(self.weight + 1, MOST_WEIGHT))

    def in_new_season(self) -> "Rated":
        rating = START + round(KEPT_BY_RESET * (self.rating - START))
        return Rated(rating, min(self.weight, WEIGHT_AFTER_RESET))


class Showing(NamedTuple):
    """What one seat made of one hand, in points."""

    points: int
    par: float
    handicap: float  # what the three ratings add to par
    cannot_gain: bool = False
    cannot_lose: bool = False

    @property
    def surplus(self) -> float:
        return self.points - (self.par + self.handicap)


class Reckoning(NamedTuple):
    """The parts of a change of rating. They add up to it exactly."""

    play: int  # the points against par
    allowance: int  # for the three ratings
    absence: int = 0  # a gain that an absent player forfeits
    partner_left: int = 0  # a loss that is forgiven
    same_people: int = 0  # a gain beyond the bound

    @classmethod
    def of(cls, showing: Showing, before: Rated, after: Rated) -> "Reckoning":
        play, due = before.worth_of(showing.points - showing.par), before.worth_of(showing.surplus)
        rest = after.rating - before.rating - due
        if rest > 0:
            return cls(play, due - play, partner_left=rest)
        if showing.cannot_gain:
            return cls(play, due - play, absence=rest)
        return cls(play, due - play, same_people=rest)


def handicaps(ratings: Sequence[float], landlord: int) -> list[float]:
    """Weigh the landlord, who has twice as much at stake, against the farmers' mean."""
    farmers = sum(ratings[farmer] for farmer in RULES.seats_after(landlord)) / 2
    lead = (ratings[landlord] - farmers) / PER_POINT
    return [2 * lead if seat == landlord else -lead for seat in RULES.seats]


def showings(
    end: State, pars: Sequence[float], ratings: Sequence[int], leavers: Collection[int]
) -> list[Showing]:
    # No farmer pays for an absent partner here, since the rating deals with a leaver.
    settlement = settle(end._replace(autoplay=(False, False, False)))
    has_farmer_left = any(seat != settlement.landlord for seat in leavers)
    return [
        Showing(
            settlement.deltas[seat],
            pars[seat],
            handicap,
            cannot_gain=seat in leavers or _was_much_absent(end, seat),
            cannot_lose=has_farmer_left and seat != settlement.landlord and seat not in leavers,
        )
        for seat, handicap in enumerate(handicaps(ratings, settlement.landlord))
    ]


def _was_much_absent(end: State, seat: int) -> bool:
    moves = [e for e in end.history if e.seat == seat and e.do not in INTERJECTIONS]
    return bool(moves) and 3 * sum(move.is_automatic for move in moves) >= len(moves)
