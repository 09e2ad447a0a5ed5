"""How far to trust the coach: the gaps that it states, beside what playing both answers out finds.

Masters play on from the real cards. Fresh deals of the unseen cards would forget what the bids
and passes gave away.
"""

import argparse
import time
from collections import defaultdict
from functools import partial
from itertools import count, pairwise
from math import sqrt
from statistics import fmean, stdev

from game import bots, engine
from game.bots import Level, master
from game.bots.analysis import win_chance, win_chances
from game.bots.neural.staking import answer_values, counter_values
from game.engine import Action, Do, Phase, Rules
from game.engine.choices import offers
from game.study.coach.report import report_on
from game.study.review import LEAST_COST, swing_of

RULES = Rules.of("tournament", forced_landlord=True)
DEALS_AN_ANSWER = {"classic": 25, "happy": 3, "two": 3}  # masters seldom challenge
BANDS = (0.02, 0.05, 0.10, 0.15, 0.30, 1)


def step(state, level):
    return bots.decide(engine.view_of(state, state.waiting[0]), level)


def played(rules, seed, level):
    states = [engine.start(rules, engine.shuffle(rules, str(seed)))]
    while not states[-1].is_over:
        states.append(engine.apply(states[-1], step(states[-1], level)))
    return states


def show(name, rows, unit):
    stated, found = zip(*rows, strict=True)
    error = stdev(found) / sqrt(len(found))
    figures = f"{fmean(stated) * unit:7.1f} {fmean(found) * unit:7.1f} ± {error * unit:.1f}"
    print(f"{name:>26} {len(rows):6} {figures}", flush=True)


def marks(hands):
    for level in Level:
        reports, spent = [], 0
        for seed in range(hands):
            states = played(RULES, seed, level)
            spent -= time.process_time()
            reports += [report_on(states, seat) for seat in RULES.seats]
            spent += time.process_time()
        accuracy = fmean(each.accuracy for each in reports if each.accuracy is not None)
        mistakes = [mistake for each in reports for mistake in each.mistakes]
        print(
            f"{level}: accuracy {accuracy:.0f}, "
            f"{len(mistakes) / len(reports):.2f} mistakes a hand, "
            f"{sum(not mistake.reason for mistake in mistakes)} of {len(mistakes)} with no reason, "
            f"{1000 * spent / len(reports):.0f} ms a report",
            flush=True,
        )


def differences():
    """Yields (state, move made, master's move, stated gap) from the hands of the weaker bots."""
    for seed in count():
        level = (Level.NORMAL, Level.EASY)[seed % 2]
        state = engine.start(RULES, engine.shuffle(RULES, str(seed)))
        while not state.is_over:
            made = step(state, level)
            if state.phase is Phase.PLAYING:
                view = engine.view_of(state, made.seat)
                if view.has_a_move():
                    advised, best = win_chances(view)[0]
                    yield state, made, advised, best - win_chance(view, made)
            state = engine.apply(state, made)


def wins(state, action):
    state = engine.apply(state, action)
    while not state.is_over:
        state = engine.apply(state, step(state, Level.MASTER))
    return engine.settle(state).has_won(action.seat)


def moves(positions):
    bands = {band: [] for band in pairwise(BANDS)}
    for state, made, advised, gap in differences():
        for (low, high), rows in bands.items():
            if low < gap <= high and len(rows) < positions:
                rows.append((gap, wins(state, advised) - wins(state, made)))
        if all(len(rows) == positions for rows in list(bands.values())[:-1]):  # the last is rare
            break
    print("      gap, in percentage points   n  stated   found")
    for (low, high), rows in bands.items():
        show(f"{low:.0%}–{high:.0%}", rows, 100)


class Masters:
    """Plays one deal many times. Card play does not depend on the stake, so it is remembered."""

    def __init__(self):
        self._plays = {}

    def step(self, state):
        view = engine.view_of(state, state.waiting[0])
        if state.phase is not Phase.PLAYING:
            return bots.decide(view, Level.MASTER)
        if (key := (state.landlord, state.conceded, state.turns)) not in self._plays:
            self._plays[key] = master.play(view)
        return master.stake(view) or self._plays[key]

    def points(self, state, action):
        state = engine.apply(state, action)
        while not state.is_over:
            state = engine.apply(state, self.step(state))
        return engine.settle(state).deltas[action.seat] if state.phase is Phase.FINISHED else 0

    def gain(self, state, advised, answer):
        return self.points(state, advised) - self.points(state, answer)

    def values(self, state):
        """Gives the stated points of each answer, if the question is about the stake."""
        view = engine.view_of(state, state.waiting[0])
        if state.phase is not Phase.PLAYING:
            return answer_values(view)
        if Do.COUNTER in view.offers and state.turns:
            answers = (master.play(view), Action(view.seat, Do.COUNTER))
            return dict(zip(answers, counter_values(view), strict=True))
        return {}


def wrong_answers(rules, seed):
    """Yields (name, stated gap, a function that finds it) along the masters' auction."""
    masters, state = Masters(), engine.start(rules, engine.shuffle(rules, str(seed)))
    while not state.is_over and (not state.turns or Do.COUNTER in offers(state, state.landlord)):
        if not state.turns and state.phase is Phase.PLAYING and not state.events(Do.CHALLENGE):
            return
        advised, values = masters.step(state), masters.values(state)
        swing = swing_of(engine.view_of(state, advised.seat))
        for answer, value in values.items():
            if (gap := values[advised] - value) >= LEAST_COST * swing:
                way = "bold" if daring(answer) > daring(advised) else "timid"
                question = "countering" if state.turns else state.phase
                yield f"{question}, too {way}", gap, partial(masters.gain, state, advised, answer)
        state = engine.apply(state, advised)


def daring(answer):
    return answer.do not in (Do.PASS, Do.PLAY), answer.points


def stakes(answers):
    print("  wrong answer, in points       n  stated   found")
    for mode, deals_an_answer in DEALS_AN_ANSWER.items():
        rules, rows = Rules.of(mode, reveal=False), defaultdict(list)
        for seed in range(deals_an_answer * answers):
            for name, gap, find in wrong_answers(rules, seed):
                if len(rows[name]) < answers:
                    rows[name].append((gap, find()))
        print(rules.mode)
        for name, found in sorted(rows.items()):
            if len(found) > 1:
                show(name, found, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20, help="for each bot's marks")
    parser.add_argument("--positions", type=int, default=600, help="in each band of the gap")
    parser.add_argument("--answers", type=int, default=100, help="to each question on the stake")
    options = parser.parse_args()
    for measure, size in zip((marks, moves, stakes), vars(options).values(), strict=True):
        if size:
            measure(size)


if __name__ == "__main__":
    main()
