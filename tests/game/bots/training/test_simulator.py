"""The compiled simulator against the engine, and its features against the served ones."""

import numpy as np
import pytest

from game.bots.cards.seeing import opening_of, options_in, pack, pattern_for, position_of
from game.bots.neural.features import POSITION_WORDS, WORDS
from game.bots.neural.judging import NETWORK, inputs_for
from game.bots.neural.network import sigmoid
from game.engine import Do, Phase, apply, view_of
from game.engine.stakes import bombs_played, spring
from tests.game.bots.hands import every_rule_set, random_hand, require_training_group

require_training_group()

from game.bots.training import simulator  # noqa: E402
from game.bots.training.encoding import encode  # noqa: E402
from game.bots.training.layers import UNITS, first_layer, upper_layers  # noqa: E402
from game.bots.training.moves import legal_moves  # noqa: E402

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


def simulated(state):
    """The simulator's game for an engine's state before the first lead."""
    opening = opening_of(view_of(state, state.landlord))
    game = np.zeros(1, simulator.GAME)[0]
    for name in ("wild", "wild_rank", "four_with_two", "revealed"):
        game[name] = getattr(opening, name)
    for role in range(3):
        game["hands"][role] = pack(state.hands[(state.landlord + role) % 3], state.wild_rank)
    simulator.begin(game, pack(state.deal.bottom, state.wild_rank))
    return game


def encoded(position, options):
    moves = [(option.cards, option.pattern) for option in options]
    rows, kept = np.zeros((len(moves), WORDS), np.int64), np.zeros((len(moves), 2), np.int64)
    count = encode(position, moves, -1, rows, kept)
    return rows[:count]


@every_rule_set
def test_it_has_the_engines_moves(rules):
    for view in views(rules):
        position = position_of(view)
        moves = legal_moves(
            position.hand, position.trick, position.wild_rank, position.four_with_two
        )
        assert sorted(moves) == sorted((each.cards, each.pattern) for each in options_in(view))


@every_rule_set
def test_it_plays_a_hand_as_the_engine_does(rules):
    for seed in range(HANDS):
        hand = turns(rules, seed)
        game = simulated(hand[0][0])
        for state, action in hand:
            assert simulator.position_of(game, game["turn"]) == position_of(
                view_of(state, action.seat)
            )
            state = apply(state, action)
            pattern = pattern_for(state.to_beat) if action.cards else 0
            simulator.play(game, pack(action.cards, state.wild_rank), pattern)
        assert game["doublings"] == bombs_played(state) + len(spring(state))
        assert game["holder"] == (action.seat - state.landlord) % 3


@every_rule_set
def test_its_features_and_outputs_are_the_served_ones(rules):
    for view in views(rules):
        position, options = position_of(view), options_in(view)
        served, rows = inputs_for(position, options), encoded(position, options)
        moves = served.moves[served.promising]
        assert rows[0, :POSITION_WORDS].tolist() == served.position.tolist()
        assert rows[:, POSITION_WORDS:].tolist() == moves.tolist()

        hidden = np.zeros((len(rows), UNITS), np.float32)
        first_layer(NETWORK.weights[0], NETWORK.biases[0], rows, np.array([0, len(rows)]), hidden)
        outputs = upper_layers(NETWORK, hidden)[-1]
        chances, extras = NETWORK.judge(served.position, moves)
        assert sigmoid(outputs[:, 0]) == pytest.approx(chances, abs=1e-4)
        assert outputs[:, 1] == pytest.approx(extras, abs=1e-3)
