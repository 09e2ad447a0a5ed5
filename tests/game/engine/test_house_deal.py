import pytest

from game.bots.ladder import LADDER
from game.engine import Do, Rules, shuffle, start, view_of
from game.engine.house_deal import deal_to

RULES = Rules.of("classic")
RANDOMNESS = ("a1", "c3", "")


def test_a_table_without_the_house_gets_the_plain_shuffle():
    labels = ("player:1", "player:2", "bot")
    assert deal_to(labels, RULES, "5eed", RANDOMNESS) == shuffle(RULES, "5eed", RANDOMNESS)


@pytest.mark.parametrize("house", range(3))
def test_the_house_speaks_first_with_cards_on_which_every_level_would_bid(house):
    labels, bids = ["house" if seat == house else "player:1" for seat in range(3)], []
    for seed in range(20):
        deal = deal_to(labels, RULES, str(seed), RANDOMNESS)
        assert sorted(sum(deal.hands, deal.bottom)) == sorted(RULES.deck)
        assert (deal.first, deal.face_up in deal.hands[house]) == (house, True)
        assert deal != deal_to(labels, RULES, str(seed), ("a1", "c4", ""))
        view = view_of(start(RULES, deal), house)
        bids += [LADDER[level].decide(view).do for level in ("easy", "normal", "master")]
    assert bids.count(Do.BID) >= len(bids) - 2
