"""How well one seat bid and played."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from game import engine
from game.bots import master
from game.engine import State
from game.engine.state import Event
from game.study.coach.reasons import Reason, reason_for, reason_for_stake
from game.study.review import Decision, action_of, review

FREE_COST = 0.02  # a choice that costs no more gets full marks
NO_MARKS_FROM = 0.15  # stored accuracies were marked so


class Line(NamedTuple):
    """How the hand goes on from a move, on the real cards, with master in every seat."""

    events: tuple[Event, ...]  # from that move to the end
    has_won: bool


class Mistake(NamedTuple):
    decision: Decision
    reason: Reason | None
    lines: tuple[Line, ...] = ()  # with no reason: after the move made, and after the better one


class Report(NamedTuple):
    decisions: list[Decision]
    accuracy: int | None  # of card play, out of 100
    mistakes: list[Mistake]

    @property
    def costliest(self) -> Decision | None:
        return max((each.decision for each in self.mistakes), key=lambda d: d.cost, default=None)


def report_on(states: Sequence[State], seat: int) -> Report:
    decisions = review(states, seat)
    marks = [
        min(1, max(0, (NO_MARKS_FROM - each.cost) / (NO_MARKS_FROM - FREE_COST)))
        for each in decisions
        if not (each.is_about_stake or each.is_forced or each.made.event.is_automatic)
    ]
    mistakes = [_mistake(each, states[each.number - 1]) for each in decisions if each.grade]
    return Report(decisions, round(100 * fmean(marks)) if marks else None, mistakes)


def reason_of(decision: Decision) -> Reason | None:
    """Say why it is a mistake, if it is one and a rule says why."""
    view, made, better = decision.view, decision.made.event, decision.better.event
    if not decision.grade:
        return None
    if decision.is_about_stake:
        return reason_for_stake(view, made, better)
    return reason_for(view, made.play, better.play)


def _mistake(decision: Decision, before: State) -> Mistake:
    if reason := reason_of(decision):
        return Mistake(decision, reason)
    moves = (decision.made.event, decision.better.event)
    return Mistake(decision, None, tuple(_line(before, event) for event in moves))


def _line(before: State, event: Event) -> Line:
    state = engine.apply(before, action_of(event, before))
    while not state.is_over:
        state = engine.apply(state, master.play(engine.view_of(state, state.waiting[0])))
    return Line(state.history[len(before.history) :], engine.settle(state).has_won(event.seat))
