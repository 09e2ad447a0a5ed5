"""The two-player game, in which the farmer wins with the conceded cards still in hand."""

from itertools import combinations

import pytest

from game.bots import Level, decide
from game.bots.analysis import win_chances
from game.bots.cards.from_view import options_in
from game.bots.levels import ADVISERS, guided_move
from game.bots.tactics.enemy import enemy_of
from game.bots.tactics.sure_wins import sure_win
from game.engine import Action, Do, Phase, apply, settle, shuffle, start, view_of
from game.engine.cards import RANK_OF
from game.engine.combinations import Combination, Kind
from game.engine.moves import Holding
from tests.game.bots.hands import RULE_SETS, random_hand, ranks_of, two_handed

RULES = RULE_SETS["two"]
every_adviser = pytest.mark.parametrize("name", ADVISERS)


@every_adviser
def test_a_farmer_wins_at_once_where_the_concession_allows(name):
    view = two_handed("5JJ22", "79KK", conceded=2, then=["JJ"])
    assert ranks_of(ADVISERS[name].decide(view)) == "KK"


def test_auto_play_wins_at_once_too():
    assert ranks_of(guided_move(two_handed("5JJ22", "79KK", conceded=2, then=["JJ"]))) == "KK"


def test_a_play_that_leaves_only_the_conceded_cards_is_certain():
    (action, chance), *_ = win_chances(two_handed("5JJ22", "79KK", conceded=2, then=["JJ"]))
    assert (ranks_of(action), chance) == ("KK", 1)


@every_adviser
def test_a_farmer_cashes_its_top_card_when_any_other_then_wins(name):
    view = two_handed("8TA2", "579R", conceded=2, aside="5566778", then=["8"])
    assert ranks_of(ADVISERS[name].decide(view)) == "R"


@every_adviser
def test_a_landlord_leads_no_low_single_to_a_farmer_who_needs_one_card(name):
    view = two_handed("599", "8TQK", conceded=3, aside="5667788TJ")
    assert ranks_of(ADVISERS[name].decide(view)) == "99"


@every_adviser
def test_a_landlord_bombs_a_farmer_who_would_win_with_the_lead(name):
    view = two_handed("59999KK", "678TQR", conceded=4, aside="5566778", then=["5", "R"])
    assert ranks_of(ADVISERS[name].decide(view)) == "9999"


def test_easy_saves_its_high_cards_until_the_other_is_nearly_out():
    for conceded, answer in ((0, ""), (2, "2")):
        view = two_handed("579J2", "689TQKA", conceded=conceded, aside="556677889", then=["5", "A"])
        assert ranks_of(decide(view, Level.EASY)) == answer


@pytest.mark.parametrize(("kind", "size"), [(Kind.SINGLE, 1), (Kind.PAIR, 2)])
def test_the_chance_that_a_farmer_goes_out_counts_every_hand_that_it_may_hold(kind, size):
    view = two_handed("5722", "8TQK", conceded=3, aside="5668TQKKK")
    enemy, play = enemy_of(view), Combination(kind, RANK_OF["TS"], size)
    hands = list(combinations(enemy.cards, 4))
    beating = sum(any(Holding(hand).moves(RULES, to_beat=play)) for hand in hands)
    assert enemy.chance_of_going_out(play) == pytest.approx(beating / len(hands))


def test_a_proven_win_is_won_whatever_the_other_does():
    proven = 0
    for seed in range(40):
        for state, asked in random_hand(RULES, seed):
            view = view_of(state, asked.seat)
            if state.phase is not Phase.PLAYING or not view.conceded:
                continue
            if sure_win(view, options_in(view), enemy_of(view)):
                proven += 1
                while not state.is_over:
                    view = view_of(state, state.waiting[0])
                    assert view.seat == asked.seat or not view.has_a_move()
                    state = apply(state, decide(view, Level.NORMAL))
                assert settle(state).has_won(asked.seat)
    assert proven > 10


@pytest.mark.parametrize("level", Level)
def test_the_more_a_grab_concedes_the_fewer_hands_make_it(level):
    grabs = [0, 0]
    for seed in range(150):
        state = start(RULES, shuffle(RULES, str(seed)))
        for number, do in enumerate((Do.CALL, Do.GRAB, Do.GRAB)):
            state = apply(state, Action(state.waiting[0], do))
            if number != 1:  # the same seat is asked, for one card and for three
                grabs[number // 2] += decide(view_of(state, state.waiting[0]), level).do is Do.GRAB
    for_one, for_three = grabs
    assert 15 < for_one < 130
    assert for_three < for_one
