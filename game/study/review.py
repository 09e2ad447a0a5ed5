"""What master would have done at each decision, knowing only what that seat knew."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game import bots, engine
from game.bots.analysis import win_chance, win_chances
from game.bots.cards.from_view import options_in, pack, seat_of
from game.bots.tactics.enemy import enemy_of
from game.bots.tactics.sure_wins import sure_win
from game.engine import Action, Do, Phase, State, View
from game.engine.actions import INTERJECTIONS
from game.engine.gist import gist_of
from game.engine.moves import Play
from game.engine.rules import SEATS
from game.engine.state import Event

MOST_OPTIONS = 3
LEAST_COST = 0.15  # less may be master's own error: see docs/practice.md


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

    @property
    def is_mistake(self) -> bool:
        return self.cost >= LEAST_COST


def review(states: Sequence[State], seats: Collection[int] = SEATS) -> list[Decision]:
    return [
        _decision(number, before, event)
        for number, (before, event) in enumerate(zip(states, states[-1].history, strict=False), 1)
        if event.do not in INTERJECTIONS and event.seat in seats
    ]


def costliest(decisions: Sequence[Decision]) -> Decision | None:
    errors = [decision for decision in decisions if decision.is_mistake]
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
        _judged(view, _event(state, action), chance) for action, chance in ranked[:MOST_OPTIONS]
    )
    made = (
        Action.playing(event.seat, event.play, state.wild_rank)
        if event.play
        else Action(event.seat, Do.PASS)
    )
    return Decision(number, _judged(view, event, win_chance(view, made)), options, len(ranked) == 1)


def _judged(view: View, event: Event, chance: float) -> Option:
    # What can be proved by counting is not left to the network.
    return Option(event, 1.0 if is_sure_win(view, event.play) else chance)


def is_sure_win(view: View, play: Play | None) -> bool:
    """Whether this play goes out, or begins a run that the other side cannot stop."""
    if play is None or len(play.cards) >= view.to_go[seat_of(view)]:
        return play is not None
    enemy = enemy_of(view)
    if enemy.can_beat(play.combination):
        return False
    spent = pack(play.cards, view.wild_rank)
    same = [
        option
        for option in options_in(view)
        if option.move and (option.cards, option.move.combination) == (spent, play.combination)
    ]
    return sure_win(view, same, enemy) is not None


def _event(state: State, action: Action) -> Event:
    return engine.apply(state, action).history[-1]
