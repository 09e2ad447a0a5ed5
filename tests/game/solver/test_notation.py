from random import Random

import pytest

from game.engine.cards import DECK, RANK_OF
from game.solver.notation import BadCards, Fault, read, write


@pytest.mark.parametrize(
    "typed",
    [
        "3TTJA2BR",
        "rb2ajtt3",
        "3 10 10 j a 2 小王 大王",
        "大王，小王，２，Ａ，Ｊ，１０，１０，３",
        "王炸、2、A、J、1010、3\n",
        "3-10-10-J-A-2-B-R",
        "3 - 10 - 10 - J - A - 2 - BJ - 大王",
        "♠3 ♥️10 ♦10 J♣ A\u00a02\u3000小鬼/大鬼",
        "三十十勾尖二 small joker, Big Joker",
        "300JA2XD",
        "大小2AJ对0 3",
        "大小王J 一对10 一张3 单A 2",
        "3S TH TD JC AD 2D BJ RJ",
        '["s3", "h10", "d10", "cj", "da", "d2", "bj", "rj"]',
        "黑桃3 红桃10 方块10 梅花J A和2 对王",
        "3TTJA2BJRJ",
        "RBJ2ATT3",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert write(read(typed)) == "3TTJA2BR"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("BJ", "B"),
        ("3,RJ,J", "3JR"),
        ("B J", "JB"),
        ("大 J", "JR"),
        ("小王2", "2B"),
        ("小大2", "2BR"),
        ("对小3", "33"),
        ("三个小四带一对大2", "44422"),
        ("对3", "33"),
        ("对 三", "33"),
        ("三个4", "444"),
        ("三个四带对5", "44455"),
        ("444带2", "4442"),
        ("53个4两个K", "4445KK"),
        ("四张2 俩尖", "AA2222"),
        ("890JQ", "89TJQ"),
        ("3D 4D", "34"),
        ("2 D", "2R"),
        ("22D", "22R"),
        ("KS", "K"),
    ],
)
def test_jokers_counts_and_suits(typed, cards):
    assert write(read(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "fault", "named"),
    [
        ("345BJ", Fault.AMBIGUOUS, "BJ"),
        ("rjj9", Fault.AMBIGUOUS, "RJ"),
        ("3 2D", Fault.AMBIGUOUS, "2D"),
        ("小2", Fault.AMBIGUOUS, "小2"),
        ("33小二 大王", Fault.AMBIGUOUS, "小二"),
        ("大2 小10 大j", Fault.AMBIGUOUS, "大2 小10 大J"),
        ("Kx3", Fault.AMBIGUOUS, "KX3"),
        ("3-7 K", Fault.AMBIGUOUS, "3-7"),
        ("3 - 7", Fault.AMBIGUOUS, "3 - 7"),
        ("3 王", Fault.AMBIGUOUS, "王"),
        ("3 joker", Fault.AMBIGUOUS, "JOKER"),
        ("三带二", Fault.AMBIGUOUS, "三带二"),
        ("3-78-Q", Fault.UNKNOWN, "-"),
        ("3 对", Fault.UNKNOWN, "对"),
        ("11 12", Fault.UNKNOWN, "11 1"),
        ("3S4S", Fault.UNKNOWN, "S"),
    ],
)
def test_what_cannot_be_read_for_certain_is_named(typed, fault, named):
    with pytest.raises(BadCards) as bad:
        read(typed)
    assert (bad.value.fault, bad.value.cards) == (fault, named)


def test_any_hand_is_read_back_from_our_letters_and_from_a_record():
    for seed in range(300):
        cards = Random(seed).sample(DECK, 3 + seed % 18)
        ranks = tuple(sorted(RANK_OF[card] for card in cards))
        assert read(write(ranks)) == read(" ".join(cards)) == ranks
