from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.tournaments.core import planning
from game.tournaments.core.planning import ASSUMED_DEAL, DealLength, Shape
from game.tournaments.models import Stage
from tests.bench.evenings import Deal, evening

DEALS = [Deal(33, (-3, 6, -3)), Deal(20, (2, 2, -4)), Deal(45, (-12, 6, 6))]
TABLES = st.integers(1, 334)


@given(st.sampled_from(Shape), TABLES, st.integers(1, 300), st.integers(3, 60), st.integers(5, 900))
def test_a_plan_fits_the_long_form_and_the_time_and_completes_with_any_field(
    shape, tables, minutes, size, deal_s
):
    deal = DealLength(deal_s, deal_s / 3)
    stages = planning.plan(shape, 3 * tables, 60 * minutes, deal)
    for stage in stages:
        Stage(**vars(stage)).clean_fields(exclude=["event"])
    survivors = [stage.survivors for stage in stages]
    assert survivors == sorted(survivors, reverse=True)
    assert survivors[-1] == 3
    is_shortest = all(stage.rounds == 1 for stage in stages)
    assert is_shortest or planning.duration_s(stages, 3 * tables, deal) <= 60 * minutes
    evening(stages, size, DEALS, Random(size))


def test_the_time_is_filled_and_more_tables_take_longer():
    def rounds(shape, players):
        stages = planning.plan(shape, players, 3600, ASSUMED_DEAL)
        return [(stage.format, stage.rounds, stage.survivors) for stage in stages]

    assert rounds(Shape.LEAGUE, 3) == [("fixed", (3600 + 20) // (132 + 20), 3)]
    assert rounds(Shape.LEAGUE, 102) == [("fixed", 15, 3)]
    assert rounds(Shape.HEATS, 12) == [("fixed", 16, 3), ("fixed", 3, 3)]
    assert rounds(Shape.KNOCKOUT, 30) == [("knockout", 12, 12), ("fixed", 3, 3), ("fixed", 3, 3)]


@pytest.mark.parametrize("fee", [1, 7, 100, 1_000_000])
def test_prizes_come_to_the_fees_exactly(fee):
    for players in range(3, 1003):
        prizes = planning.prizes(players, fee)
        assert sum(prizes) == players * fee
        assert list(prizes) == sorted(prizes, reverse=True)
        assert len(prizes) < players
