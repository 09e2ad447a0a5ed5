from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.cards import DECK, RANK_OF
from game.solver.notation import read, read_position, write
from game.solver.position import Position, ranks_of, rules_with, without
from game.solver.search import Solver, TooHard
from tests.game.solver import naive


def deal(seed, rules, most_cards=11):
    """From few ranks come trios and bombs, from neighbours chains, and from many ranks twins."""
    chance = Random(seed)
    width = chance.randint(4, 15)
    low = chance.randint(0, 15 - width)
    ranks = chance.choice([range(low, low + width), chance.sample(range(15), width)])
    pool = [card for card in DECK if RANK_OF[card] in ranks]
    cards = chance.sample(pool, min(len(pool), chance.randint(most_cards // 2, most_cards)))
    cut = chance.randint(2, len(cards) - 2)
    mine, theirs = ranks_of(cards[:cut]), ranks_of(cards[cut:])
    to_beat = chance.choice([(), chance.choice(naive.moves(theirs, (), rules))])
    if to_beat == theirs:
        to_beat = ()
    return Position(mine, without(theirs, to_beat), to_beat, rules)


def assert_agrees_with_a_naive_search(position):
    expected = naive.outcomes(position.mine, position.theirs, position.to_beat, position.rules)
    best, solver = max(expected.values(), key=naive.merit), Solver(position)
    assert sorted(position.moves()) == sorted(expected)
    assert set(solver.winning_moves(position)) == {m for m in expected if expected[m][0]}
    assert expected[solver.best_move(position)] == best
    if best[0]:
        assert 2 * solver.turns_to_win(position) - 1 == best[1]


@settings(max_examples=80, deadline=None)
@given(st.integers(0, 2**32), st.booleans(), st.booleans())
def test_it_agrees_with_a_naive_search(seed, four_with_two, loose_wings):
    rules = rules_with(four_with_two=four_with_two, loose_wings=loose_wings)
    assert_agrees_with_a_naive_search(deal(seed, rules))


@pytest.mark.parametrize(
    ("mine", "theirs", "beat"),
    [
        ("33344479K", "A2", ""),
        ("333444556", "22", ""),
        ("5555379B", "6R", ""),
        ("77746BR", "8889", ""),
        ("444999TK", "Q2", "6663"),
        ("34567TQ", "8K2", ""),
    ],
)
@pytest.mark.parametrize("is_loose", [False, True])
def test_it_agrees_where_wings_and_chains_decide(mine, theirs, beat, is_loose):
    rules = rules_with(four_with_two=is_loose, loose_wings=is_loose)
    assert_agrees_with_a_naive_search(read_position(mine, theirs, beat, rules))


def test_one_solver_follows_a_game_to_its_end():
    position = read_position("3356QA2", "446KK")
    solver = Solver(position)
    while not position.is_over:
        move = solver.best_move(position)
        assert move == Solver(position).best_move(position)
        position = position.after(move)


def test_the_natural_order_leaves_the_fewest_plays():
    position = read_position("345677K", "2")
    order = Solver(position).natural_order(position)
    assert write(order[0]) == "34567"
    assert order.index(read("K")) < order.index(read("4"))


def test_it_stops_at_its_budget():
    position = read_position("3345567789TJQKA22", "3446688 99TJQKA2BR")
    solver = Solver(position, most_nodes=5000)
    with pytest.raises(TooHard):
        solver.winning_moves(position)
    assert solver.nodes < 5200
