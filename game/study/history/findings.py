"""What is kept of a review. It is worked out in the pool, from a hand's rows as they are stored."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from typing import Any, NamedTuple

from game import engine
from game.bots.tactics import teamwork
from game.engine import Action, Do, State
from game.study.coach.reasons import Fault
from game.study.coach.report import Mistake, report_on

ENDING_FROM = 4  # cards that the nearest seat has to go
_TEAMWORK = (Fault.PARTNERS_LAST_CARD, Fault.LOW_BLOCK)


class Area(StrEnum):
    """A part of the game. Mistakes store these values."""

    BIDDING = "bidding"  # and all else about the stake
    LEADING = "leading"
    FOLLOWING = "following"
    PARTNER = "partner"
    ENDING = "ending"


class Played(NamedTuple):
    opening: State
    entries: list[dict[str, Any]]  # its actions, as in a record
    seat: int


class Found(NamedTuple):
    move: int  # the number of moves that had been made when the seat was asked
    area: Area
    cost: int  # in percentage points, as it was graded


class Findings(NamedTuple):
    accuracy: int | None
    faults: list[Fault]
    mistakes: list[Found]


def findings_in(hands: Sequence[Played]) -> list[Findings]:
    return [_findings(*each) for each in hands]


def area_of(mistake: Mistake) -> Area:
    """Put a mistake under the first area that fits it."""
    view, reason = mistake.decision.view, mistake.reason
    if mistake.decision.is_about_stake:
        return Area.BIDDING
    has_partner = len(view.rules.seats) > 2 and view.seat != view.landlord
    if teamwork.is_partners_trick(view) or (has_partner and reason and reason.fault in _TEAMWORK):
        return Area.PARTNER
    if min(view.to_go) <= ENDING_FROM:
        return Area.ENDING
    return Area.FOLLOWING if view.to_beat else Area.LEADING


def _findings(opening: State, entries: list[dict[str, Any]], seat: int) -> Findings:
    states = list(accumulate(map(Action.from_dict, entries), engine.apply, initial=opening))
    report = report_on(states, seat)
    return Findings(
        report.accuracy,
        [each.reason.fault for each in report.mistakes if each.reason],
        [_found(each) for each in report.mistakes],
    )


def _found(mistake: Mistake) -> Found:
    decision = mistake.decision
    # A counter can be made out of turn, and is then judged as at the seat's last turn.
    is_counter = decision.made.event.do is Do.COUNTER
    move = len(decision.view.history) if is_counter else decision.number - 1
    return Found(move, area_of(mistake), round(100 * decision.cost))
