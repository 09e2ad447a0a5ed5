"""The shuffle, written once more from docs/shuffle.md alone."""

import hashlib
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from game.engine import Rules, shuffle
from game.engine.dealing import commitment
from game.engine.rules import Dealing
from tests.game.engine.random_play import RULE_SETS, TWO
from tests.support.site import ROOT


def sha256(text):
    return hashlib.sha256(text.encode("utf-8"))


def documented_deal(seed, randomness, mode, wild, deal):
    stream = []
    for block in range(20):
        stream += sha256(f"deal|{seed}|{'|'.join(randomness)}|{block}").digest()

    def draw(n):
        while (byte := stream.pop(0)) >= n * (256 // n):
            pass
        return byte % n

    deck = [rank + suit for rank in "3456789TJQKA2" for suit in "SHDC"] + ["BJ", "RJ"]
    deck += ["WW"] if wild == "card" else []
    deck = deck[8:] if mode == "two" else deck
    for i in reversed(range(1, len(deck))):
        j = draw(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    if deal == "clumped":
        for i in range(1, len(deck)):
            later = [j for j in range(i, len(deck)) if deck[j][0] == deck[i - 1][0]]
            if draw(9) < 4 and later:
                deck[i], deck[later[0]] = deck[later[0]], deck[i]
        for _ in range(draw(len(deck))):
            deck.append(deck.pop(0))
        t = draw(3)
        deck[:51] = [deck[17 * ((p + t) % 3) + p // 3] for p in range(51)]
    if mode == "two":
        m = draw(34)
        return (tuple(deck[0:34:2]), tuple(deck[1:34:2])), tuple(deck[34:37]), m % 2, None, deck[m]
    hands = tuple(tuple(deck[i] for i in range(51) if i % 3 == seat) for seat in range(3))
    m = draw(51)
    wild_rank = draw(13) if wild == "rank" else None
    return hands, tuple(deck[51:]), m % 3, wild_rank, None if mode == "happy" else deck[m]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_deal_follows_from_the_documented_method(rules):
    for number in range(50):
        rules = replace(rules, deal=[*Dealing][number % 2])
        seed, randomness = f"{number:064x}", ("0f" * (number % 3), "", f"{number:x}")
        deal = shuffle(rules, seed, randomness)
        assert deal == documented_deal(seed, randomness, rules.mode, rules.wild, rules.deal)
        assert deal.face_up is None or deal.face_up in deal.hands[deal.first]


def test_a_deal_for_two_follows_from_the_documented_method():
    for number in range(50):
        seed, randomness = f"{number:064x}", ("0f" * (number % 3), f"{number:x}")
        deal = shuffle(TWO, seed, randomness)
        assert deal == documented_deal(seed, randomness, "two", "none", "even")
    assert shuffle(TWO, "5eed") == shuffle(TWO, "5eed", ("", ""))


def test_the_worked_example_is_right():
    page = (ROOT / "docs" / "shuffle.md").read_text("utf-8")
    promised = commitment("5eed", ["player:12", "bot", "player:7"])
    assert promised == sha256("commit|5eed|player:12|bot|player:7").hexdigest()
    deal = shuffle(Rules.of("classic"), "5eed", ["a1", "", "c3"])
    for fact in (promised, *map(" ".join, deal.hands), " ".join(deal.bottom), deal.face_up):
        assert f"`{fact}`" in page
    clumped = shuffle(Rules.of("classic", deal="clumped"), "5eed", ["a1", "", "c3"])
    assert f"`{' '.join(clumped.hands[0])}`" in page
    assert f"`{' '.join(shuffle(TWO, '5eed', ['a1', '']).hands[0])}`" in page


def test_the_clumped_deal_has_two_or_three_bombs_and_favours_no_seat():
    def bombs(cards):
        fours = list(Counter(card[0] for card in cards).values()).count(4)
        return fours + {"BJ", "RJ"}.issubset(cards)

    deals = [shuffle(Rules.of("classic", deal="clumped"), str(seed)) for seed in range(1500)]
    dealt = [fmean(bombs(deal.hands[seat]) for deal in deals) for seat in range(3)]
    taken = [fmean(bombs(deal.hands[seat] + deal.bottom) for deal in deals) for seat in range(3)]
    gained = [after - before for before, after in zip(dealt, taken, strict=True)]
    assert 2 < sum(dealt) < 3
    assert max(dealt) - min(dealt) < 0.08  # three standard errors
    assert max(gained) - min(gained) < 0.05


def test_each_card_is_as_likely_as_another_to_lie_in_the_bottom():
    rules, deals = Rules.of("classic"), 1800
    seen = Counter(card for seed in range(deals) for card in shuffle(rules, str(seed)).bottom)
    expected = deals * 3 / 54
    chi_squared = sum((seen[card] - expected) ** 2 / expected for card in rules.deck)
    assert chi_squared < 90.6  # 53 degrees of freedom, p = 0.001
