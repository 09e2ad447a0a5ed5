"""How well one seat played its cards."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from game import engine
from game.engine import Phase, State, View
from game.engine.state import Event
from game.study import review
from game.study.coach.reasons import Choice, Reason, reason_for
from game.study.review import LEAST_COST, Decision

MOST_MOMENTS = 3
FREE_COST = 0.02  # a choice that costs no more gets full marks; a mistake gets none


class Mistake(NamedTuple):
    decision: Decision
    view: View  # the mover's, just before
    reason: Reason | None

    @property
    def better(self) -> review.Option:
        return self.decision.options[0]

    @property
    def to_beat(self) -> Event | None:
        plays = [event for event in self.view.history if event.play]
        return plays[-1] if self.view.to_beat else None


class Report(NamedTuple):
    turns: list[Decision]  # of card play
    choices: int  # the turns with more than one move, that the player took in person
    accuracy: int | None  # out of 100
    mistakes: list[Mistake]

    @property
    def moments(self) -> list[Mistake]:
        """The costliest mistakes, in the order of play."""
        costliest = sorted(self.mistakes, key=lambda each: -each.decision.cost)[:MOST_MOMENTS]
        return sorted(costliest, key=lambda each: each.decision.number)


def report_on(states: Sequence[State], seat: int) -> Report:
    turns = [d for d in review.review(states, [seat]) if d.made.event.phase is Phase.PLAYING]
    choices = [d for d in turns if not d.is_forced and not d.made.event.is_automatic]
    return Report(
        turns,
        len(choices),
        round(100 * fmean(_marks(choice.cost) for choice in choices)) if choices else None,
        [_mistake(choice, states[choice.number - 1]) for choice in choices if choice.is_mistake],
    )


def _marks(cost: float) -> float:
    return min(1, max(0, (LEAST_COST - cost) / (LEAST_COST - FREE_COST)))


def _mistake(decision: Decision, before: State) -> Mistake:
    view = engine.view_of(before, decision.made.event.seat)
    choice = Choice(view, decision.made.event.play, decision.options[0].event.play)
    return Mistake(decision, view, reason_for(choice))
