"""The others' cards matter only by their number here: a hint cannot see them."""

import pytest

from game.bots.hints import WhyPass, advice_for, first_hint
from game.engine import Action, Do, Phase, Rules, apply, view_of
from tests.game.bots.hands import endgame, ranks_of
from tests.game.engine.random_play import RULE_SETS, random_hand
from tests.game.engine.staging import letters, playing, staged


def hinted(hand, lead="", **options):
    """For a seat whose enemy has plenty of cards, of which none has been seen."""
    others = "TTQQA"
    hands = f"{lead}{others} {hand} {others}" if lead else f"{hand} {others} {others}"
    state = playing(hands, lead, **options)
    return [letters(play.cards) for play in advice_for(view_of(state, state.waiting[0])).plays]


@pytest.mark.parametrize(
    ("hand", "lead", "first"),
    [
        ("456789K", "3", "K"),
        ("445566JJ", "33", "JJ"),
        ("88884", "5", "8888"),
        ("4br", "2", "rb"),
        ("333444792", "", "44433397"),
        ("7777br", "", "rb"),
        ("34567999K", "8883", "999K"),
        ("34567999JKW", "8883", "999J"),
        ("4567KW", "3", "K"),
        ("3445", "", "3"),
        ("3359", "", "33"),
        ("W359", "", "3"),
        ("8888346", "5", "6"),
    ],
)
def test_the_first_hint_leaves_the_best_hand(hand, lead, first):
    assert hinted(hand, lead)[0] == first


def test_wings_share_a_rank_where_that_is_allowed():
    assert hinted("33344455K", loose_wings=True)[0] == "44433355"


@pytest.mark.parametrize(
    ("hand", "lead", "expected"),
    [
        ("22223", "br", []),
        ("366K", "5", ["K", "6"]),
        ("346666Abr", "5", ["A", "6666", "rb", "6", "b", "r"]),
        ("6KKW", "55", ["KK", "6W"]),
        ("77788J", "3334", ["777J"]),
        ("6666", "55", ["6666", "66"]),
    ],
)
def test_the_dearer_answers_follow(hand, lead, expected):
    assert hinted(hand, lead) == expected


@pytest.mark.parametrize(
    ("held", "then", "first"),
    [
        (("3599", "K", "4668"), [], "99"),
        (("359", "K", "4668"), [], "9"),
        (("3Q", "344", "5992"), ["3", "4"], "2"),
        (("33JJ", "55KK8", "4668T"), ["33"], "KK"),
        (("3377", "KK", "456T"), [], "3"),
        (("45588", "366TR", "K"), ["4", "R", "", ""], "3"),
        (("32", "5K", "6A"), [], "2"),
    ],
)
def test_it_minds_whoever_is_nearly_out(held, then, first):
    assert ranks_of(first_hint(endgame(*held, then=then))) == first


PARTNERS, BOMB = WhyPass.PARTNERS_TRICK, WhyPass.COSTS_A_BOMB


@pytest.mark.parametrize(
    ("hands", "script", "why"),
    [
        ("3556677899T 4JQKKK2 A8", "3 - A -", PARTNERS),
        ("334557889T 46679QQA22r 2344556789TJJQKK", "3 - 2 -", PARTNERS),
        ("33446688999TTJJQ KK3344678TTJJQQ 5556777KAbr", "33 KK", PARTNERS),
        ("34567336AA22 458899TTJJQKK 456787QQA2", "34567 - 45678 -", PARTNERS),
        ("3456734567TTJJQQKKAA 345568888999TJQQ2 34679TJKKAA222br", "34567", BOMB),
        ("8456677TTJJ 3789TJ 45QQK", "8", WhyPass.SPLITS_THE_HAND),
        ("AAA345667788TJ 22234679JK 45QQK", "AAA3", WhyPass.COSTS_HIGH_CARDS),
    ],
)
def test_it_advises_a_pass_and_still_offers_the_plays(hands, script, why):
    state = playing(hands, script)
    view = view_of(state, state.waiting[0])
    advice = advice_for(view)
    assert (first_hint(view).do, advice.why_pass) == (Do.PASS, why)
    assert advice.plays


def test_it_leaves_the_trick_to_a_partner_on_one_card_even_with_a_win_of_its_own():
    assert first_hint(endgame("358", "4R", "A9", then=["3", "", "A", ""])).do is Do.PASS


def test_without_a_hint_the_advice_is_to_pass():
    assert first_hint(view_of(staged("3 4 5"), 0)) == Action(0, Do.PASS)
    assert first_hint(endgame("3R", "4K", "5", then=["R"])) == Action(1, Do.PASS)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_hint_is_legal_and_every_combination_is_reached(rules):
    for seed, deal in enumerate(["even", "clumped"]):
        dealt = Rules.of(**rules.as_dict() | {"deal": deal})
        for state in random_hand(dealt, seed)[0]:
            if state.phase is Phase.PLAYING:
                view = view_of(state, state.waiting[0])
                plays, holding = advice_for(view).plays, view.holding()
                for play in plays:
                    action = Action.playing(view.seat, play, view.wild_rank)
                    assert apply(state, action).to_beat == play.combination
                # Cards with several readings are offered once, and the player then chooses.
                offered = {frozenset(play.cards) for play in plays}
                reached = {
                    move.combination
                    for move in view.moves()
                    if frozenset(holding.play(move).cards) in offered
                }
                assert reached == {move.combination for move in view.moves()}
