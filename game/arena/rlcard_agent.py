"""RLCard's rule agent as a player. It is offered only the moves that our rules allow."""

from zlib import crc32

import numpy as np
from rlcard.games.doudizhu.utils import ACTION_2_ID
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from game.bots.cards.from_view import seat_of
from game.engine import Action, Do, Phase, View
from game.solver.notation import write
from game.solver.position import ranks_of

_PASS = "pass"


def play(view: View) -> Action:
    moves = {write(sorted(move.ranks)): move for move in view.moves()}
    trace = [
        (event.seat, write(ranks_of(event.play.cards)) if event.play else _PASS)
        for event in view.history
        if event.phase is Phase.PLAYING and event.do in (Do.PLAY, Do.PASS)
    ]
    observation = {
        "self": view.seat,
        "landlord": view.landlord,
        "current_hand": write(ranks_of(view.cards)),
        "trace": trace,
        "actions": [_PASS] * bool(view.to_beat) + sorted(moves, key=ACTION_2_ID.__getitem__),
    }
    np.random.seed(crc32(repr(observation).encode()))  # it draws from NumPy's global generator
    choice = str(DouDizhuRuleAgentV1().step({"raw_obs": observation}))
    return Action(seat_of(view), Do.PASS) if choice == _PASS else view.action_for(moves[choice])
