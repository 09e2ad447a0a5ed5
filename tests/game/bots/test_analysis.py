import pytest

from game.bots import master
from game.bots.analysis import win_chance, win_chances
from game.engine import Action, Do, IllegalAction, Phase, Refusal, Rules, apply, view_of
from tests.game.bots.hands import RULE_SETS, endgame, every_rule_set, random_hand, ranks_of


@every_rule_set
def test_every_move_has_a_chance_and_masters_comes_first(rules):
    for state, played in random_hand(rules, 5):
        if state.phase is not Phase.PLAYING or played.do not in (Do.PLAY, Do.PASS):
            continue
        view = view_of(state, played.seat)
        ranked = win_chances(view)
        chances = dict(ranked)
        assert ranked[0][0] == master.play(view)
        assert len(chances) == len(view.moves()) + bool(view.to_beat)
        rest = [chance for _, chance in ranked[1:]]
        assert rest == sorted(rest, reverse=True)
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert win_chance(view, played) == pytest.approx(chances[played], abs=1e-4)
        for action, _ in ranked[:10]:
            apply(state, action)


def test_a_blunder_shows():
    chances = {ranks_of(move): chance for move, chance in win_chances(endgame("3R", "K", "A"))}
    assert chances["R"] > 0.9
    assert chances["3"] < 0.25


def test_a_farmer_expects_less_against_a_higher_bid():
    def chance_after(points):
        view = endgame("3579JKA2", "468TQQ2", "4579TJKA", then=["3"])
        bid, *rest = view.history
        return win_chances(view._replace(history=(bid._replace(points=points), *rest)))[0][1]

    assert chance_after(3) < chance_after(2) < chance_after(1)


def test_going_out_is_certain():
    assert win_chances(endgame("33", "K", "A"))[0][1] == 1


def test_suits_do_not_matter():
    view = endgame("335K", "46A", "78Q")
    first, second = (Action(0, Do.PLAY, (card,)) for card in view.cards if card[0] == "3")
    assert win_chance(view, first) == win_chance(view, second)


def test_a_wild_card_wasted_beside_a_natural_one_is_judged_too():
    view = endgame("8888W3", "46A", "79Q", rules=Rules.of("classic", wild="card"))
    wasteful = Action(0, Do.PLAY, ("8S", "8H", "8D", "WW"), (5,))
    assert wasteful not in dict(win_chances(view))
    assert 0 < win_chance(view, wasteful) < win_chances(view)[0][1]


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (Action(0, Do.PASS), Refusal.MUST_LEAD),
        (Action(0, Do.PLAY, ("RJ",)), Refusal.NOT_HELD),
        (Action(0, Do.PLAY, ("3S", "5S")), Refusal.NO_COMBINATION),
        (Action(1, Do.PASS), Refusal.NOT_YOUR_TURN),
        (Action(0, Do.COUNTER), Refusal.NOT_NOW),
    ],
)
def test_an_illegal_action_has_no_chance(action, refusal):
    with pytest.raises(IllegalAction) as raised:
        win_chance(endgame("335K", "46A", "78Q"), action)
    assert raised.value.reason is refusal


def test_the_auction_has_no_moves_to_judge():
    state, action = next(random_hand(RULE_SETS["classic"], 1))
    with pytest.raises(ValueError, match="to play or pass"):
        win_chances(view_of(state, action.seat))
