from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import engine
from game.bots.ladder import LADDER
from game.bots.par import par_of, rough_par_of
from game.engine import Action, Deal, Do
from game.ranked import matching, ranks, rating
from game.ranked.matching import Seeker
from game.ranked.rating import BOT_RATINGS, RULES, Rated, Reckoning, Showing, handicaps, showings
from game.wording import LADDER_STEPS
from tests.game.engine.staging import cards

EVEN = [1500, 1500, 1500]


def played(seed="ranked", automatic=lambda seat, number: False):
    state, made = engine.start(RULES, engine.shuffle(RULES, seed)), [0, 0, 0]
    while not state.is_over:
        seat = state.waiting[0]
        action = LADDER["normal"].decide(engine.view_of(state, seat))
        state = engine.apply(
            state, Action(seat, Do.AUTO) if automatic(seat, made[seat]) else action
        )
        made[seat] += 1
    return state


def test_a_loss_that_beats_par_gains_and_a_win_below_par_loses():
    settled = Rated(1600, 120)
    assert settled.after(Showing(-1, -4.5, 0)).rating == 1605
    assert settled.after(Showing(2, 6.5, 0)).rating == 1593
    assert settled.after(Showing(2, 1.5, 0.5)) == settled


def test_a_new_rating_moves_fast_and_says_how_unsure_it_is():
    assert Rated().after(Showing(3, 0, 0)) == (1535, 1)
    assert [Rated(1500, weight).deviation for weight in (0, 20, 120)] == [250, 167, 86]
    assert [Rated(1500, weight).is_provisional for weight in (19, 20)] == [True, False]


def test_the_roles_are_told_apart():
    assert handicaps([1700, 1500, 1500], landlord=0) == [2, -1, -1]
    assert handicaps([1700, 1500, 1500], landlord=1) == [0.5, -1, 0.5]
    assert handicaps(EVEN, landlord=2) == [0, 0, 0]


@given(st.lists(st.integers(0, 3000), min_size=3, max_size=3), st.sampled_from([0, 1, 2]))
def test_what_is_asked_of_one_side_is_granted_to_the_other(ratings, landlord):
    assert sum(handicaps(ratings, landlord)) == pytest.approx(0)


def test_a_leaver_can_only_lose_and_the_partner_can_only_gain():
    end = played()
    landlord, leaver, partner = (end.landlord + step for step in (0, -1, -2))
    by_seat = showings(end, [0, 0, 0], EVEN, [leaver % 3])
    assert [
        (by_seat[s].cannot_gain, by_seat[s].cannot_lose) for s in (landlord, leaver, partner)
    ] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    both = showings(end, [0, 0, 0], EVEN, [leaver % 3, partner % 3])
    assert not any(each.cannot_lose for each in both + showings(end, [0] * 3, EVEN, [landlord]))
    for points, expected in ((6, 1500), (-6, 1429)):
        assert Rated().after(Showing(points, 0, 0, cannot_gain=True)).rating == expected
        assert Rated().after(Showing(-points, 0, 0, cannot_lose=True)).rating == 3000 - expected


@pytest.mark.parametrize(("every", "is_barred"), [(2, True), (3, True), (5, False)])
def test_a_third_of_ones_moves_automatic_bars_a_gain(every, is_barred):
    end = played(automatic=lambda seat, number: seat == 1 and number % every == 0)
    assert [each.cannot_gain for each in showings(end, [0] * 3, EVEN, [])] == [
        False,
        is_barred,
        False,
    ]


def test_no_farmer_is_rated_on_the_partners_points():
    end = played()
    away = next(s for s in (0, 1, 2) if s != end.landlord and len(end.hands[s]) > 1)
    liable = end._replace(autoplay=tuple(seat == away for seat in (0, 1, 2)))
    assert 0 in engine.settle(liable).deltas
    assert [each.points for each in showings(liable, [0] * 3, EVEN, [])] == list(
        engine.settle(end).deltas
    )


@given(
    st.builds(
        Showing, st.integers(-20, 20), st.floats(-9, 9), st.floats(-3, 3), *[st.booleans()] * 2
    ),
    st.integers(0, 120),
    st.none() | st.integers(0, 60),
)
def test_the_parts_of_a_change_add_up_and_each_has_its_cause(showing, weight, most_gain):
    before = Rated(1500, weight)
    after = before.after(showing, most_gain)
    parts = Reckoning.of(showing, before, after)
    assert sum(parts) == after.rating - 1500
    assert parts.allowance * showing.handicap <= 0 <= parts.play * (showing.points - showing.par)
    assert parts.absence == 0 or showing.cannot_gain
    assert parts.partner_left == 0 or showing.cannot_lose
    assert parts.same_people == 0 or sum(parts) == most_gain


def test_a_new_season_draws_a_rating_gently_in():
    assert [Rated(r, 120).in_new_season() for r in (2000, 1400)] == [(1900, 60), (1420, 60)]
    assert Rated(1500, 5).in_new_season().is_provisional


def test_ranks():
    slugs = [ranks.rank_of(Rated(r, 20)).slug for r in (-5, 1399, 1400, 1999, 2000)]
    assert slugs == ["bamboo", "bamboo", "bronze", "agate", "pearl"]
    assert ranks.rank_of(Rated(2100, 19)) is ranks.UNRANKED


def test_par_follows_the_cards_adds_up_to_nothing_and_is_always_the_same():
    left, piles = list(RULES.deck), []
    for written in ("rb2222AAAAKKKQQQJ", "3344556677899TTJQ", "3344556678899TJJK", "78T"):
        piles.append(cards(written, left))
        left = [card for card in left if card not in piles[-1]]
    opening = engine.start(RULES, Deal(tuple(piles[:3]), piles[3], first=1))
    for work_out in (par_of, rough_par_of):
        pars = work_out(opening)
        assert pars[0] > 6
        assert sum(pars) == pytest.approx(0, abs=0.02)
    assert par_of(opening) == par_of(opening)


@pytest.mark.parametrize("level", LADDER)
def test_each_step_of_the_ladder_has_a_rating_and_a_name_and_repeats_itself(level):
    assert list(BOT_RATINGS) == list(LADDER) == sorted(LADDER, key=BOT_RATINGS.get)
    assert level in LADDER_STEPS
    state = engine.start(RULES, engine.shuffle(RULES, level))
    while not state.is_over:
        view = engine.view_of(state, state.waiting[0])
        action = LADDER[level].decide(view)
        assert action == LADDER[level].decide(view)
        state = engine.apply(state, action)


@pytest.mark.parametrize("wanted", [900, 1500, 1777, 2500])
def test_bots_have_on_average_the_rating_that_is_wanted(wanted):
    random, ends = Random(1), (min(BOT_RATINGS.values()), max(BOT_RATINGS.values()))
    mean = fmean(BOT_RATINGS[matching.bot_for(wanted, random)] for _ in range(2000))
    assert mean == pytest.approx(sorted([*ends, wanted])[1], abs=5)


def test_company_must_suit_one_another_too():
    low, middle, high = (Seeker(str(r), r, r, 0, "") for r in (1390, rating.START, 1600))
    assert matching.company_for(middle, [low, high], lambda *_: True) == [high]
    patient = low._replace(waited_ms=2000)
    assert matching.company_for(middle, [patient, high], lambda *_: True) == [high, patient]
