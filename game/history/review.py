"""What master would have done at each decision, knowing only what that seat knew."""

from collections.abc import Sequence
from typing import NamedTuple

from game import bots, engine
from game.bots.analysis import win_chance, win_chances
from game.engine import Action, Do, Phase, State
from game.engine.actions import INTERJECTIONS
from game.engine.state import Event

MOST_OPTIONS = 3
LEAST_COST = 0.01  # less is within master's own error


class Option(NamedTuple):
    event: Event
    chance: float | None  # that the seat's side then wins; known only in card play


class Decision(NamedTuple):
    number: int  # of the move
    made: Option
    options: tuple[Option, ...]  # master's choice, then the next best
    is_forced: bool

    @property
    def agrees(self) -> bool:
        return gist_of(self.made.event) == gist_of(self.options[0].event)

    @property
    def others(self) -> list[Option]:
        others = [each for each in self.options if gist_of(each.event) != gist_of(self.made.event)]
        return others[: MOST_OPTIONS - 1]

    @property
    def cost(self) -> float:
        advised, made = self.options[0].chance, self.made.chance
        return 0 if advised is None or made is None or self.agrees else advised - made


def review(states: Sequence[State]) -> list[Decision]:
    return [
        _decision(number, before, event)
        for number, (before, event) in enumerate(zip(states, states[-1].history, strict=False), 1)
        if event.do not in INTERJECTIONS
    ]


def costliest(decisions: Sequence[Decision]) -> Decision | None:
    errors = [decision for decision in decisions if decision.cost >= LEAST_COST]
    return max(errors, key=lambda decision: decision.cost, default=None)


def _decision(number: int, state: State, event: Event) -> Decision:
    view = engine.view_of(state, event.seat)
    if state.phase is not Phase.PLAYING:
        # Left to itself, a landlord's bot might reveal rather than answer.
        view = view._replace(offers=view.offers - INTERJECTIONS)
        advice = Option(_event(state, bots.decide(view, bots.Level.MASTER)), None)
        return Decision(number, Option(event, None), (advice,), is_forced=False)
    ranked = win_chances(view)
    options = tuple(
        Option(_event(state, action), chance) for action, chance in ranked[:MOST_OPTIONS]
    )
    made = (
        Action.playing(event.seat, event.play, state.wild_rank)
        if event.play
        else Action(event.seat, Do.PASS)
    )
    return Decision(number, Option(event, win_chance(view, made)), options, len(ranked) == 1)


def _event(state: State, action: Action) -> Event:
    return engine.apply(state, action).history[-1]


def gist_of(event: Event) -> object:
    """Suits make no difference."""
    play = event.play
    return event.do, event.points, play and (play.combination, sorted(play.ranks))
