"""The compiled simulator against the engine, and its features against the served ones."""

import numpy as np
import pytest

from game.bots.cards.from_view import (
    house_of,
    opening_of,
    options_in,
    pack,
    pattern_for,
    situation_of,
)
from game.bots.cards.packed import size
from game.bots.cards.play_count import bombs_in
from game.bots.cards.situation import House
from game.bots.neural.features import SITUATION_WORDS, WORDS
from game.bots.neural.judging import inputs_for, network_for
from game.engine import Do, Phase, Rules, apply, shuffle, view_of
from game.engine.stakes import Cause, multiplier
from game.engine.view import set_aside
from tests.game.bots.hands import RULE_SETS, random_hand, require_training_group

require_training_group()

from game.bots.training import dealing, simulator  # noqa: E402
from game.bots.training.compiling import compiled  # noqa: E402
from game.bots.training.encoding import encode  # noqa: E402
from game.bots.training.layers import forward, passes_of  # noqa: E402
from game.bots.training.moves import legal_moves  # noqa: E402
from game.bots.training.networks import widened  # noqa: E402

# A clumped deal has the runs of bombs, and the aeroplanes, that others seldom have.
CLUMPED = {
    f"clumped_{mode}_{wild}": Rules.of(mode, wild=wild, loose_wings=True, deal="clumped")
    for mode, wild in (("tournament", "none"), ("classic", "card"), ("happy", "rank"))
}
ALL_RULES = RULE_SETS | CLUMPED
every_rule_set = pytest.mark.parametrize("rules", ALL_RULES.values(), ids=ALL_RULES)
compiled_forward = compiled(lambda last, inputs: forward(last, inputs))
HANDS = 12

# Only these tests hand a Python list to compiled code.
pytestmark = pytest.mark.filterwarnings("ignore::numba.NumbaPendingDeprecationWarning")


def turns(rules, seed):
    return [
        (state, action)
        for state, action in random_hand(rules, seed)
        if state.phase is Phase.PLAYING and action.do in (Do.PLAY, Do.PASS)
    ]


def views(rules):
    for seed in range(HANDS):
        for state, action in turns(rules, seed):
            yield view_of(state, action.seat)


def game_in(house):
    game = np.zeros(1, simulator.GAME)[0]
    for name in House._fields:
        game[name] = getattr(house, name)
    return game


def simulated(state):
    """The simulator's game for an engine's state before the first lead."""
    opening = opening_of(view_of(state, state.landlord))
    game = game_in(opening.house)
    game["wild_rank"], game["revealed"] = opening.wild_rank, opening.revealed
    game["aside"] = pack(set_aside(state), None)
    for role in state.rules.seats:
        hand = state.hands[state.rules.seat_after(state.landlord, role)]
        game["hands"][role] = pack(hand, state.wild_rank)
    simulator.begin(game, pack(state.deal.bottom, state.wild_rank))
    return game


def encoded(situation, options):
    moves = [(option.cards, option.pattern) for option in options]
    rows, kept = np.zeros((len(moves), WORDS), np.int64), np.zeros((len(moves), 2), np.int64)
    count = encode(situation, moves, -1, rows, kept)
    return rows[:count]


@every_rule_set
def test_it_has_the_engines_moves(rules):
    for view in views(rules):
        situation = situation_of(view)
        moves = legal_moves(situation.hand, situation.trick, situation.wild_rank, situation.house)
        assert sorted(moves) == sorted((each.cards, each.pattern) for each in options_in(view))


@every_rule_set
def test_it_plays_a_hand_as_the_engine_does(rules):
    for seed in range(HANDS):
        hand = turns(rules, seed)
        game = simulated(hand[0][0])
        for state, action in hand:
            assert simulator.situation_of(game, game["turn"]) == situation_of(
                view_of(state, action.seat)
            )
            state = apply(state, action)
            pattern = pattern_for(state.to_beat) if action.cards else 0
            simulator.play(game, pack(action.cards, state.wild_rank), pattern)
        in_play = (Cause.BOMBS, Cause.SPRING, Cause.ANTI_SPRING)
        factors = [each for each in view_of(state, None).factors if each.cause in in_play]
        assert game["stake"] == pytest.approx(multiplier(factors))
        assert game["holder"] == (action.seat - state.landlord) % len(rules.seats)


@every_rule_set
def test_its_features_and_outputs_are_the_served_ones(rules):
    network = network_for(len(rules.seats))
    (last,) = passes_of(widened(network, seed=0), 1)
    for view in views(rules):
        situation, options = situation_of(view), options_in(view)
        served, rows = inputs_for(situation, options), encoded(situation, options)
        moves = served.moves[served.promising]
        assert rows[:, :SITUATION_WORDS].tolist() == [served.situation.tolist()] * len(rows)
        assert rows[:, SITUATION_WORDS:].tolist() == moves.tolist()

        outputs = np.array([compiled_forward(last, row) for row in rows])
        chances, extras = network.judge(served.situation, moves)
        assert outputs[:, 0] == pytest.approx(chances, abs=1e-3)
        assert outputs[:, 1] == pytest.approx(extras, abs=1e-2)


def test_it_deals_to_two_from_their_deck():
    rules = RULE_SETS["two"]
    game = game_in(house_of(rules))
    dealing.deal(game, False)
    piles = [*game["hands"].tolist(), int(game["aside"])]
    assert [size(pile) for pile in piles] == [20, 17, 0, 9]
    assert sum(piles) == pack(rules.deck, None)


@pytest.mark.parametrize("deal", ["even", "clumped"])
def test_it_deals_as_many_bombs_as_the_engine(deal):
    rules, deals = Rules.of("classic", deal=deal), 2000
    game = game_in(house_of(rules))
    compiled(lambda: np.random.seed(1))()
    ours = sum(bombs_in(dealing.deal(game, False)[:3]).sum() for _ in range(deals))
    hands = (hand for seed in range(deals) for hand in shuffle(rules, str(seed)).hands)
    engines = sum(bombs_in(pack(hand, None)) for hand in hands)
    assert ours / deals == pytest.approx(engines / deals, abs=0.1)
