import pytest

from game.bots.tactics.grouping import grouped
from game.engine import view_of
from tests.game.bots.hands import every_rule_set, random_hand
from tests.game.engine.staging import letters, playing


@pytest.mark.parametrize(
    ("held", "groups"),
    [
        ("3456777JJ2", "76543 JJ 77 2"),
        ("345566789999br", "rb 9999 876543 6 5"),
        ("333444579W", "W 444 333 9 7 5"),
        ("3445566", "665544 3"),
    ],
)
def test_a_hand_is_laid_out_in_its_fewest_plays_with_bombs_whole(held, groups):
    view = view_of(playing(f"{held} K A"), 0)
    assert [sorted(letters(each)) for each in grouped(view)] == [*map(sorted, groups.split())]


@every_rule_set
def test_every_card_is_laid_out_once(rules):
    for state, action in random_hand(rules, 1):
        view = view_of(state, action.seat)
        assert sorted(sum(grouped(view), ())) == sorted(view.cards)
