"""Two bots play each deal twice: first one sits alone against the other, then the reverse."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from game.bots.levels import Bot
from game.engine import Action, Deal, Do, Phase, Rules, State, View, apply, settle, start, view_of
from game.records.record import Record

Z_95 = 1.96


class Unplayable(ValueError):
    pass


class Estimate(NamedTuple):
    mean: float
    margin: float  # half of the 95% interval


@dataclass
class Side:
    bot: Bot
    is_program: bool = False  # its CPU time is not ours to see, so it gets the time that passes
    finish: Callable[[View], None] | None = None  # hears how each hand ends, for each seat
    move_times_s: list[float] = field(default_factory=list)

    def answer(self, view: View, *, with_stakes: bool) -> Action:
        clock = time.perf_counter if self.is_program else time.thread_time
        began = clock()
        action = self.bot.decide(view) if with_stakes else self.bot.play(view)
        self.move_times_s.append(clock() - began)
        return action


class Outcome(NamedTuple):
    """How one side did in one game. A deal that all pass is half a win and no points."""

    won: float
    points: float


@dataclass
class Match:
    """Two sides and their results. With no auction, the lone seat is landlord at the lowest bid."""

    rules: Rules
    first: Side
    second: Side
    with_auction: bool = False
    save: Callable[[Record], object] | None = None
    outcomes: list[tuple[Outcome, Outcome]] = field(default_factory=list)  # alone, and as the rest

    def play(self, deal: Deal) -> None:
        seat = (deal.first + len(self.outcomes) * self.with_auction) % len(self.rules.seats)
        alone = self._play_hand(deal, seat, self.first, self.second)
        theirs = self._play_hand(deal, seat, self.second, self.first)
        self.outcomes.append((alone, Outcome(1 - theirs.won, -theirs.points)))

    def win_rate(self) -> Estimate:
        return estimate([(alone.won + as_two.won) / 2 for alone, as_two in self.outcomes])

    def points(self) -> Estimate:
        return estimate([(alone.points + as_two.points) / 2 for alone, as_two in self.outcomes])

    def _play_hand(self, deal: Deal, lone_seat: int, lone: Side, others: Side) -> Outcome:
        state, actions = start(self.rules, deal), []
        sides = [lone if seat == lone_seat else others for seat in self.rules.seats]
        while not state.is_over:
            seat = state.waiting[0]
            if self.with_auction or state.phase is Phase.PLAYING:
                action = sides[seat].answer(view_of(state, seat), with_stakes=self.with_auction)
            else:
                action = _lowest_stake(state, seat)
            state = apply(state, action)
            actions.append(action)
        for seat, side in enumerate(sides):
            if side.finish:
                side.finish(view_of(state, seat))
        if self.save:
            self.save(Record(self.rules, deal, None, tuple(actions)))
        if state.phase is Phase.REDEAL:
            return Outcome(0.5, 0)
        settlement = settle(state)
        return Outcome(settlement.has_won(lone_seat), settlement.deltas[lone_seat])


def estimate(by_deal: list[float]) -> Estimate:
    """Estimates a mean from one value a deal, since a deal's two games are not independent."""
    return Estimate(fmean(by_deal), Z_95 * stdev(by_deal) / sqrt(len(by_deal)))


def _lowest_stake(state: State, seat: int) -> Action:
    if state.history:
        return Action(seat, Do.PASS)
    return Action(seat, Do.CALL) if state.phase is Phase.CALLING else Action(seat, Do.BID, points=1)
