import pytest

from game.bots.par import par_of
from game.engine import shuffle, start
from tests.game.bots.hands import RULE_SETS


def test_a_deal_keeps_its_par():
    """The play-outs' errors are seeded by a `repr`, which a new name or field would change."""
    rules = RULE_SETS["tournament"]
    opening = start(rules, shuffle(rules, "p0"))
    assert par_of(opening) == pytest.approx([-2.79, -2.79, 5.59], abs=0.03)
