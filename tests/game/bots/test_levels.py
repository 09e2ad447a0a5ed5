import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.bots import Level, decide
from game.engine import Action, Do, Phase, Rules, apply, shuffle, start, view_of
from tests.game.bots.hands import (
    RULE_SETS,
    every_rule_set,
    random_hand,
    with_hidden_cards_reshuffled,
)

every_level = pytest.mark.parametrize("level", Level)


@every_level
@every_rule_set
def test_bots_play_whole_hands_legally(rules, level):
    phases = set()
    for seed in range(4):
        state = start(rules, shuffle(rules, str(seed)))
        while not state.is_over:
            state = apply(state, decide(view_of(state, state.waiting[-1]), level))
        phases.add(state.phase)
    assert Phase.FINISHED in phases


@every_level
@every_rule_set
def test_after_any_play_the_answer_is_legal_and_ignores_hidden_cards(rules, level):
    chance, changed = random.Random(1), 0
    for seed in range(2):
        for state, asked in random_hand(rules, seed):
            other = with_hidden_cards_reshuffled(state, asked.seat, chance)
            changed += other.hands != state.hands
            action = decide(view_of(state, asked.seat), level)
            assert decide(view_of(other, asked.seat), level) == action
            apply(state, action)
    assert changed > 30


@every_level
def test_a_bot_defends_against_a_reveal_in_the_deal(level):
    rules = RULE_SETS["wild_rank"]
    state = apply(start(rules, shuffle(rules, "1")), Action(1, Do.REVEAL, dealt=3))
    while not state.is_over:
        state = apply(state, decide(view_of(state, state.waiting[0]), level))
    assert (state.phase, state.landlord) == (Phase.FINISHED, 1)


@every_level
def test_threads_get_the_same_answers(level):
    views = [view_of(state, asked.seat) for state, asked in random_hand(RULE_SETS["classic"], 3)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda view: decide(view, level), views))
    assert answers == [decide(view, level) for view in views]


def test_only_a_seat_that_is_asked_gets_an_answer():
    rules = Rules.of("happy")
    state = start(rules, shuffle(rules, "1"))
    asked = state.waiting[0]
    for view in (
        view_of(state, None),
        view_of(state, (asked + 1) % 3),
        view_of(state, asked, dealt=4),
    ):
        with pytest.raises(ValueError, match="being asked"):
            decide(view, Level.NORMAL)


def test_numpy_waits_for_master_and_training_is_never_imported():
    script = """
import sys
from game.bots import Level, analysis, decide
from game.engine import Rules, shuffle, start, view_of
rules = Rules.of("classic")
state = start(rules, shuffle(rules, "1"))
for level in Level:
    decide(view_of(state, state.waiting[0]), level)
    print(level, *sorted({"numpy", "numba", "django"} & set(sys.modules)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["easy", "normal", "master numpy"]
