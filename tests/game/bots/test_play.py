"""Positions with one sensible move. Seat 0 is the landlord."""

import pytest

from game.bots import Level, decide
from game.bots.levels import ADVISERS
from game.engine import Do, Rules
from tests.bench import blunders
from tests.game.bots.hands import endgame, ranks_of

every_level = pytest.mark.parametrize("level", Level)
careful_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.MASTER])


@every_level
def test_it_goes_out_when_it_can(level):
    assert ranks_of(decide(endgame("33344", "5K", "6A"), level)) == "33344"


@every_level
def test_it_goes_out_over_its_partner(level):
    assert ranks_of(decide(endgame("35K", "68", "9", then=["3", "6"]), level)) == "9"


@every_level
def test_it_goes_out_with_a_bomb_rather_than_a_trio_and_single(level):
    view = endgame("888W", "5K", "6A", rules=Rules.of("classic", wild="card"))
    assert decide(view, level).stand_ins == (5,)


@every_level
def test_it_does_not_beat_a_partner_who_has_won_the_trick(level):
    view = endgame("3468TQ", "457J22", "AA5", then=["3", "", "A", ""])
    assert decide(view, level).do is Do.PASS


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_it_leads_so_as_to_keep_few_plays(level):
    view = endgame("34567799KK", "3568TJQ2", "4468TJQA")
    assert ranks_of(decide(view, level)) == "34567"


@every_level
def test_it_cashes_a_sure_winner_before_its_last_card(level):
    assert ranks_of(decide(endgame("3R", "5K", "6A"), level)) == "R"


@every_level
def test_it_leads_no_single_to_an_enemy_with_one_card(level):
    assert len(decide(endgame("35599", "K", "A"), level).cards) == 2


@every_level
def test_it_shuts_out_a_landlord_with_one_card(level):
    view = endgame("3Q", "344", "5992", then=["3", ""])
    assert ranks_of(decide(view, level)) == "2"


@every_level
def test_it_feeds_a_partner_with_one_card(level):
    view = endgame("45588", "366R", "K", then=["4", "R", "", ""])
    assert ranks_of(decide(view, level)) in ("3", "6")


@careful_levels
def test_it_bombs_to_win(level):
    view = endgame("223", "55554", "678", then=["22"])
    assert ranks_of(decide(view, level)) == "5555"


@careful_levels
def test_it_keeps_a_wild_card_that_it_does_not_need(level):
    rules = Rules.of("classic", wild="card")
    view = endgame("33579JKA2", "4668TQQW", "4579TJKA", rules=rules, then=["33"])
    assert "WW" not in decide(view, level).cards


def test_master_keeps_its_rocket_to_double_a_win_that_either_joker_would_make_sure():
    view = endgame("346", "2bR", "57", then=["3"])
    assert ranks_of(decide(view, Level.MASTER)) in ("2", "bR")


def test_master_does_not_double_a_sure_loss():
    view = endgame("22R", "b", "333346", then=["22", ""])  # either joker beats what is left
    assert decide(view, Level.MASTER).do is Do.PASS


@every_level
def test_it_covers_its_partners_low_single(level):
    assert ranks_of(decide(endgame("3Q", "466", "589A", then=["3", "4"]), level)) == "A"


@every_level
def test_it_covers_with_a_card_that_its_straight_can_spare(level):
    view = endgame("38", "45TK", "789TJT", then=["3", "4"])
    assert ranks_of(decide(view, level)) == "T"


@every_level
def test_it_leaves_the_trick_to_a_partner_whose_chance_is_better(level):
    view = endgame("38", "K9", "45A2", then=["3", "K"])
    assert decide(view, level).do is Do.PASS


@every_level
def test_it_bombs_its_partner_only_to_win(level):
    assert decide(endgame("358JK", "469A", "777734Q", then=["3", "A"]), level).do is Do.PASS
    assert ranks_of(decide(endgame("358JK", "469A", "bR34567", then=["3", "A"]), level)) == "bR"


@every_level
@pytest.mark.parametrize(("hand", "leads"), [("JJJbR", ["JJJ", "bR"]), ("22223bR", ["2222", "bR"])])
def test_it_plays_its_bombs_whole_when_they_win(level, hand, leads):
    assert ranks_of(decide(endgame(hand, "45789", "456KA"), level)) in leads


@pytest.mark.parametrize("name", ADVISERS)
@pytest.mark.parametrize(
    ("held", "then", "first"),
    [
        (("222233", "4578b", "456KA"), [], "2222"),
        (("55556689", "222233", "4TKAb"), ["555589"], "2222"),
        (("222233", "4578b", "456KR"), [], "332222"),  # the rocket may still be out
    ],
)
def test_it_takes_the_proven_win_that_pays_most(name, held, then, first):
    view = endgame(*held, rules=Rules.of("classic", four_with_two=True), then=then)
    assert ranks_of(ADVISERS[name].decide(view)) == first


def test_easy_forgets_which_cards_have_gone():
    view = endgame("3A", "5K", "6Q")
    assert [ranks_of(decide(view, level)) for level in Level] == ["3", "A", "A"]


@pytest.mark.parametrize("name", ["easy", "normal", "master", "hint"])
def test_whole_hands_have_no_blunder(name):
    rules = Rules.of("happy", wild="rank", four_with_two=True, loose_wings=True, deal="clumped")
    counts, _ = blunders.count(name, 12, (*blunders.RULE_SETS, rules))
    if name == "easy":
        del counts[blunders.misses_a_counted_win]
    made, chances = map(sum, zip(*counts.values(), strict=True))
    assert (made, chances > 10) == (0, True)
