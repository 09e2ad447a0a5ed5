from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Action, Do, IllegalAction, Phase, Rules, apply, view_of
from tests.game.engine.random_play import EVERY_RULE_SET, assert_conserved, random_hand

SEEDS = st.integers(0, 2**32)


@st.composite
def rule_sets(draw):
    mode = draw(st.sampled_from(["classic", "happy", "tournament", "two"]))
    options = dict.fromkeys(
        ["reveal", "four_with_two", "loose_wings", "guided_auto"], st.booleans()
    )
    options |= {"rate": st.integers(1, 500), "deal": st.sampled_from(["even", "clumped"])}
    if mode == "two":
        del options["reveal"], options["deal"]
    elif mode == "happy":
        options["wild"] = st.sampled_from(["none", "rank"])
        options |= dict.fromkeys(["farmer_cap", "landlord_cap"], st.integers(1, 500))
    else:
        options["wild"] = st.sampled_from(["none", "card", "rank"])
        options |= dict.fromkeys(["challenge", "forced_landlord"], st.booleans())
    return Rules.of(mode, **draw(st.fixed_dictionaries(options)))


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
def test_seeded_hands_conserve_cards_and_coins(rules):
    for seed in range(200):
        assert_conserved(random_hand(rules, seed)[0])


@given(rule_sets(), SEEDS)
def test_any_rules_conserve_cards_and_coins_and_can_be_stored(rules, seed):
    states, actions = random_hand(rules, seed)
    assert_conserved(states)
    assert Rules.of(**rules.as_dict()) == rules
    assert [Action.from_dict(action.as_dict()) for action in actions] == actions


@settings(max_examples=30)
@given(rule_sets(), SEEDS)
def test_every_generated_move_is_accepted_as_what_it_was_said_to_be(rules, seed):
    for state in random_hand(rules, seed)[0]:
        if state.phase is Phase.PLAYING:
            view = view_of(state, state.waiting[0])
            moves = view.moves()
            for move in Random(seed).sample(moves, min(len(moves), 150)):
                assert apply(state, view.action_for(move)).to_beat == move.combination


@settings(max_examples=30)
@given(rule_sets(), SEEDS)
def test_a_seat_is_offered_exactly_what_would_be_accepted(rules, seed):
    for state in random_hand(rules, seed)[0][:14]:
        for seat in rules.seats:
            accepted = set()
            for do in set(Do) - {Do.PLAY, Do.AUTO, Do.AUTOPLAY}:
                with suppress(IllegalAction):
                    apply(state, Action(seat, do, points=3))
                    accepted.add(do)
            assert view_of(state, seat).offers - {Do.PLAY} == accepted
