"""Bounds how much of a rating can come from any one person. docs/ranked.md has the method."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.ranked.rating import Rated, Showing

MOST_FROM_ONE = 25  # so that two accomplices give less than half a rank
MOST_PEOPLE = 100  # the smallest takings beyond these fade at once
# Whole thousandths, so that the audit gets the same figures on any machine.
UNIT = 1000


class Taking(NamedTuple):
    """The part of a player's rating that was won, or lost, in hands with one person."""

    person: int
    hands: int
    thousandths: int


Takings = Sequence[Taking]


def after_hand(
    rated: Rated, takings: Takings, showing: Showing, company: Collection[int]
) -> tuple[Rated, list[Taking]]:
    """Move a rating within the bound, and put the change down to `company`, the other people.

    Each hand makes the rating forget a share of its past, and so of the other takings. Among bots
    that share is simply gone. People could make it up by throwing, so they take it over: otherwise
    two accomplices who came by turns would never run dry.
    """
    met = _after_meeting(takings, company)
    answering = _answering(met, company)
    others = sorted(set(met) - set(answering), key=lambda each: (-abs(each.thousandths), each))
    faded = scaled(others[:MOST_PEOPLE], 1 - rated.fading)
    if not answering:
        return rated.after(showing), sorted(faded)
    room = len(answering) * (MOST_FROM_ONE * UNIT - max(each.thousandths for each in answering))
    after = rated.after(showing, most_gain=room // UNIT)
    change, passed_on = (after.rating - rated.rating) * UNIT, _total(others) - _total(faded)
    if change + passed_on > room:
        faded, passed_on = others, 0
    share = (change + passed_on) // len(answering)
    charged = [each._replace(thousandths=each.thousandths + share) for each in answering]
    return after, sorted(faded + charged)


def scaled(takings: Takings, share: float) -> list[Taking]:
    return [Taking(person, hands, round(share * taken)) for person, hands, taken in takings]


def _after_meeting(takings: Takings, company: Collection[int]) -> list[Taking]:
    met = {each.person: each for each in takings}
    for person in company:
        _, hands, taken = met.get(person, (person, 0, 0))
        met[person] = Taking(person, hands + 1, taken)
    return list(met.values())


def _answering(takings: Takings, company: Collection[int]) -> list[Taking]:
    """Pick who answers for a hand. An accomplice must not hide behind a passing stranger."""
    present = [each for each in takings if each.person in company]
    return [each for each in present if all(2 * each.hands > other.hands for other in present)]


def _total(takings: Takings) -> int:
    return sum(each.thousandths for each in takings)
