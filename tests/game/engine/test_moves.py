from collections import Counter
from random import Random

import pytest

from game.engine import IllegalAction, Rules
from game.engine.cards import DECK, RANK_OF, WILD_CARD, is_wild
from game.engine.moves import Holding
from game.engine.readings import read, stand_ins_of
from tests.game.engine import oracle

SHEET = Rules.of("classic")
FOURS = Rules.of("classic", four_with_two=True)
LOOSE = Rules.of("classic", loose_wings=True)
COMMON = Rules.of("classic", four_with_two=True, loose_wings=True)


def random_cards(rng, size):
    """Close ranks and many wild cards, so that long and odd combinations are common."""
    low = rng.randrange(13)
    near = {(low + step) % 15 for step in range(rng.randint(3, 8))}
    wild_rank = rng.choice([None, None, low, rng.randrange(13)])
    wild = [card for card in DECK if RANK_OF[card] == wild_rank] or [WILD_CARD]
    wild = wild[: rng.randint(0, len(wild))]
    pool = [card for card in DECK if RANK_OF[card] in near - {wild_rank}]
    natural = rng.sample(pool, min(max(size - len(wild), not wild), len(pool)))
    return (*natural, *wild), wild_rank, [RANK_OF[card] for card in natural], len(wild)


def readings_of(cards, wild_rank, rules, stand_ins=()):
    try:
        return [read(cards, stand_ins, rules=rules, wild_rank=wild_rank, to_beat=None)]
    except IllegalAction as refusal:
        return refusal.readings


def test_the_deck_holds_exactly_the_known_number_of_each_combination():
    moves = list(Holding(DECK).moves(SHEET))
    assert Counter(move.combination.kind for move in moves) == {
        "single": 15,
        "pair": 13,
        "trio": 13,
        "trio_single": 182,
        "trio_pair": 156,
        "straight": 36,
        "pair_chain": 52,
        "trio_chain": 45,
        "aeroplane_singles": 7161,
        "aeroplane_pairs": 2939,
        "bomb": 13,
        "rocket": 1,
    }
    assert len({tuple(sorted(move.ranks)) for move in moves}) == 10_626


def test_the_options_add_exactly_the_known_numbers():
    deck = Holding(DECK)
    # For each four: two of 14 other ranks but not both jokers, a pair, or two of 12 pairs.
    assert len(list(deck.moves(FOURS))) == 10_626 + 13 * (91 - 1 + 12 + 66)
    kinds = Counter(move.combination.kind for move in deck.moves(LOOSE))
    assert (kinds["aeroplane_singles"], kinds["aeroplane_pairs"]) == (21_822, 2939)
    assert kinds.total() == 25_287


def test_every_natural_combination_has_one_reading_and_it_is_the_oracles():
    deck = Holding(DECK)
    moves = list(deck.moves(COMMON))
    assert len(moves) == len({tuple(sorted(move.ranks)) for move in moves}) == 27_471
    for move in moves:
        assert move.combination == oracle.reading(move.ranks, (), COMMON)
    for move in moves[::13]:
        [play] = readings_of(deck.play(move).cards, None, COMMON)
        assert play.combination == move.combination


@pytest.mark.parametrize("rules", [SHEET, COMMON], ids=["sheet", "common"])
def test_any_cards_are_read_as_the_oracle_reads_them(rules):
    rng, kinds = Random(1), set()
    for _ in range(1000):
        cards, wild_rank, natural, wilds = random_cards(rng, rng.choice([*range(1, 13), 4, 6, 8]))
        plays = readings_of(cards, wild_rank, rules)
        expected = oracle.readings(natural, wilds, wild_rank, rules)
        assert sorted(play.combination for play in plays) == sorted(expected), (cards, wild_rank)
        for play in plays:
            named = stand_ins_of(play, wild_rank)
            assert sorted(play.cards) == sorted(cards)
            assert play.combination == oracle.reading(natural, named, rules)
            [again] = readings_of(play.cards, wild_rank, rules, named)
            assert again.combination == play.combination
        kinds |= {kind for kind, *_ in expected}
    assert len(kinds) >= (13 if rules is COMMON else 11)


def test_named_wild_cards_are_read_as_the_oracle_reads_them():
    rng = Random(2)
    for _ in range(2000):
        cards, wild_rank, natural, wilds = random_cards(rng, rng.randint(5, 8))
        named = tuple(min(rng.choice([*natural, rng.randrange(13)]), 12) for _ in range(wilds))
        found = [play.combination for play in readings_of(cards, wild_rank, COMMON, named)]
        assert (found or [None]) == [oracle.reading(natural, named, COMMON)], (cards, named)


@pytest.mark.parametrize("seed", range(60))
def test_the_moves_of_a_hand_are_those_that_trying_every_selection_finds(seed):
    rng, rules = Random(seed), (SHEET, FOURS, COMMON)[seed % 3]
    cards, wild_rank, natural, wilds = random_cards(rng, 10)
    expected = {
        (reading, part, spent)
        for part in oracle.selections(natural)
        for spent in range(not part, wilds + 1)
        for reading in oracle.readings(part, spent, wild_rank, rules)
    }
    holding = Holding(cards, wild_rank)
    moves = list(holding.moves(rules))
    found = set()
    for move in moves:
        part = [RANK_OF[card] for card in holding.play(move).cards if not is_wild(card, wild_rank)]
        found.add((move.combination, tuple(sorted(part)), move.wilds))
    assert len(found) == len(moves)
    assert found <= expected if wilds else found == expected
    # A wild card is never spent in place of a natural one, yet no combination is missed.
    assert {each[0][:3] for each in found} == {each[0][:3] for each in expected}

    deck = Holding(rng.sample([*DECK, WILD_CARD], 20))
    for other in rng.sample([*moves, *deck.moves(rules)], 15):
        beating = [move for move in moves if oracle.beats(move.combination, other.combination)]
        answers = holding.moves(rules, to_beat=other.combination)
        assert sorted(answers) == sorted(beating)
