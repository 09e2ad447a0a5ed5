"""DouZero's own game judges what it is shown. douzero_networks.py tries its networks."""

import sys

import pytest

from game.bots import normal
from game.engine import Action, Do, Rules, apply, shuffle, start, view_of
from tests.game.bots.hands import require_training_group
from tests.support.commands import run_command

require_training_group("douzero")

from douzero.env.env import get_obs  # noqa: E402
from douzero.env.game import GameEnv  # noqa: E402

from game.arena.players import douzero  # noqa: E402

RULES = Rules.of("tournament", four_with_two=True, loose_wings=True, deal="clumped")


class Replaying:
    """An agent that makes the move which it is handed, and keeps what it was shown."""

    def act(self, infoset):
        self.shown = infoset
        return self.move


@pytest.mark.parametrize("seed", "123456")
def test_the_infoset_is_the_one_that_douzeros_own_game_gives(seed):
    deal = shuffle(RULES, seed)
    state = apply(start(RULES, deal), Action(deal.first, Do.BID, points=3))
    ours, theirs = Replaying(), Replaying()
    game = GameEnv(dict.fromkeys(douzero.ROLES, theirs))
    hands = [douzero._numbers(state.hands[RULES.seat_after(deal.first, n)]) for n in range(3)]
    bottom = {"three_landlord_cards": douzero._numbers(deal.bottom)}
    game.card_play_init(dict(zip(douzero.ROLES, hands, strict=True)) | bottom)
    player = douzero.DouZero(dict.fromkeys(douzero.ROLES, ours))
    while not state.is_over:
        view = view_of(state, state.waiting[0])
        ours.move = theirs.move = douzero._numbers(normal.play(view).cards)
        state = apply(state, player.play(view))
        game.step()
        # Its generator also lists a few shapes that its own rules refuse, such as jokers as wings.
        assert all(move in theirs.shown.legal_actions for move in ours.shown.legal_actions)
        theirs.shown.legal_actions, theirs.shown.all_handcards = ours.shown.legal_actions, {}
        theirs.shown.other_hand_cards.sort()
        assert vars(ours.shown) == vars(theirs.shown)
        assert len(get_obs(ours.shown)["x_batch"]) == len(ours.shown.legal_actions)
    assert game.game_over


def test_it_says_what_is_lacking(capsys, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    for role, cause in zip(
        douzero.ROLES,
        ("lacks landlord_down.ckpt, landlord_up.ckpt", "lacks landlord_up.ckpt", "--extra douzero"),
        strict=True,
    ):
        (tmp_path / f"{role}.ckpt").touch()
        with pytest.raises(SystemExit, match="2"):
            run_command("arena", f"douzero:{tmp_path}", "easy")
        assert cause in capsys.readouterr().err
