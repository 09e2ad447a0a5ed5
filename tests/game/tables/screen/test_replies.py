import pytest
from django.utils import translation

from game.engine.combinations import Combination, Kind, Power
from game.tables.screen.replies import reading_name

FIVE, NINE, ACE = 2, 6, 11


@pytest.mark.parametrize(
    ("combination", "name"),
    [
        (Combination(Kind.STRAIGHT, NINE, 5), "顺子 5–9"),
        (Combination(Kind.PAIR_CHAIN, ACE, 6), "连对 Q–A"),
        (Combination(Kind.AEROPLANE_SINGLES, NINE, 12), "飞机带单 7–9"),
        (Combination(Kind.TRIO_SINGLE, FIVE, 4), "三带一 · 5"),
        (Combination(Kind.BOMB, FIVE, 4, Power.SOFT_BOMB), "软炸 · 5"),
    ],
)
def test_the_chooser_names_a_reading_by_its_kind_and_ranks(combination, name):
    with translation.override("zh-hans"):
        assert reading_name(combination) == name
