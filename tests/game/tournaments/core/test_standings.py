from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.tournaments.core.pairing import draw
from game.tournaments.core.standings import (
    Carry,
    Contestant,
    Format,
    StageRound,
    StageTerms,
    after_round,
    opening,
    ranked,
)

FIRST = StageRound(0, 0)
stage_lists = st.lists(
    st.builds(
        StageTerms,
        format=st.sampled_from(Format),
        rounds=st.integers(1, 6),
        survivors=st.integers(1, 30),
        base=st.integers(1, 3),
        cut_line=st.integers(-5, 15),
        cut_rise=st.integers(0, 3),
        carry=st.sampled_from(Carry),
        carry_percent=st.integers(1, 100),
    ),
    min_size=1,
    max_size=4,
)


def field(*scores):
    return [Contestant(number, score) for number, score in enumerate(scores)]


def numbers(contestants):
    return [each.number for each in contestants]


def stage(stage_format=Format.FIXED, **terms):
    return StageTerms(format=stage_format, **{"rounds": 1, "survivors": 3, "base": 1} | terms)


def knockout(**terms):
    return stage(Format.KNOCKOUT, **{"rounds": 9, "cut_line": 10} | terms)


@given(stage_lists, st.integers(3, 60), st.integers(0, 1000))
def test_any_stages_rank_everyone_once_and_share_byes_evenly(stages, size, seed):
    random, everyone = Random(seed), field(*[10] * size)
    position, result, rounds = opening(stages, size), [], 0
    while position:
        assert len(everyone) >= 3
        tables, byes = draw(everyone, stages[position.stage].format, random)
        assert len(byes) == len(everyone) % 3
        assert {len(table) for table in tables} == {3}
        assert sorted([*byes, *(each for table in tables for each in table)]) == sorted(everyone)
        played = [each._replace(byes=each.byes + 1) for each in byes]
        for table in tables:
            stake = random.randint(-4, 4)
            played += [
                each._replace(score=each.score + stake * share)
                for each, share in zip(table, (2, -1, -1), strict=True)
            ]
        assert max(each.byes for each in played) - min(each.byes for each in played) <= 1
        everyone, out, following = after_round(stages, position, played, 10)
        assert out == ranked(played)[len(everyone) :]
        assert following is None or following > position
        position, result, rounds = following, out + result, rounds + 1
    assert sorted(numbers(result)) == list(range(size))
    assert 1 <= rounds <= sum(each.rounds for each in stages)


@given(st.lists(st.integers(-3, 3), min_size=3, max_size=40), st.integers(0, 1000))
def test_fixed_deals_seat_neighbours_together_in_whatever_order_they_come(scores, seed):
    everyone = field(*scores)
    tables, byes = draw(Random(seed).sample(everyone, len(scores)), Format.FIXED, Random(seed))
    assert [*(each for table in tables for each in ranked(table)), *ranked(byes)] == ranked(
        everyone
    )


def test_a_knockout_mixes_its_tables():
    draws = (draw(field(*range(9)), Format.KNOCKOUT, Random(seed)) for seed in range(30))
    tables = (table for each in draws for table in each.tables if 0 in numbers(table))
    assert {number for table in tables for number in numbers(table)} == set(range(9))


def test_ties_go_to_the_earlier_sign_up():
    assert numbers(ranked(reversed(field(5, 7, 5, 7)))) == [1, 3, 0, 2]


def test_whoever_is_below_the_rising_line_is_out_and_whoever_is_on_it_stays():
    stages = [knockout(cut_rise=5, base=100, base_rise=50), stage()]
    verdict = after_round(stages, StageRound(0, 2), field(19, 20, 30, 40, 50, -1), 0)
    assert (numbers(verdict.out), verdict.position) == ([0, 5], StageRound(0, 3))
    assert [stages[0].base_in(index) for index in range(3)] == [100, 150, 200]


def test_the_best_of_the_fallen_are_spared_to_make_up_the_number():
    verdict = after_round([knockout(survivors=4), stage()], FIRST, field(1, 2, 3, 4, 50, 60), 0)
    assert (numbers(verdict.staying), verdict.position) == ([5, 4, 3, 2], StageRound(1, 0))


def test_a_knockout_that_runs_out_of_rounds_takes_the_best():
    verdict = after_round([knockout(rounds=1), stage()], FIRST, field(11, 12, 13, 14, 15), 0)
    assert (numbers(verdict.staying), numbers(verdict.out)) == ([4, 3, 2], [1, 0])


def test_fixed_deals_put_nobody_out_before_the_last():
    verdict = after_round([stage(rounds=2), stage()], FIRST, field(-9, 0, 1, 8), 0)
    assert (verdict.out, verdict.position) == ([], StageRound(0, 1))


@pytest.mark.parametrize(
    ("carry", "scores"),
    [(Carry.WHOLE, [100, 15, -15]), (Carry.SCALED, [30, 4, -5]), (Carry.RESET, [7, 7, 7])],
)
def test_scores_carry_over_as_the_next_stage_says(carry, scores):
    stages = [stage(), stage(carry=carry, carry_percent=30)]
    verdict = after_round(stages, FIRST, field(100, 15, -15, -100), 7)
    assert (verdict.staying, verdict.out) == (field(*scores), [Contestant(3, -100)])


def test_a_knockout_with_nobody_to_knock_out_is_skipped_unless_it_is_all_there_is():
    assert opening([knockout(survivors=6), stage()], 6) == StageRound(1, 0)
    assert opening([knockout(survivors=6), stage()], 7) == FIRST
    assert opening([knockout(survivors=6)], 3) == FIRST
