"""DouZero's networks as a player. They are offered only the moves that our rules allow."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from douzero.env.game import InfoSet

from game.arena.match import Unplayable
from game.arena.messages import legal_actions
from game.engine import Action, Do, Phase, View
from game.engine.cards import RANK_OF, Card

ROLES = ("landlord", "landlord_down", "landlord_up")  # in the order of play
_NUMBERS = (*range(3, 15), 17, 20, 30)  # by rank


class DouZero:
    def __init__(self, agents: dict[str, Any]) -> None:
        self._agents = agents

    def play(self, view: View) -> Action:
        infoset, actions = infoset_of(view)
        return actions[tuple(self._agents[infoset.player_position].act(infoset))]


def load_agents(folder: str) -> dict[str, Any]:
    """Loads the three checkpoints. The package would keep random weights for any that one lacks."""
    files = {role: Path(folder).expanduser() / f"{role}.ckpt" for role in ROLES}
    if lacking := [file.name for file in files.values() if not file.is_file()]:
        raise Unplayable(f"{folder} lacks {', '.join(lacking)}")
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # its trainer wants git, and is imported
    import torch
    from douzero.evaluation.deep_agent import DeepAgent

    torch.set_num_threads(1)
    agents = {}
    for role, file in files.items():
        try:
            names = torch.load(file, map_location="cpu", weights_only=True).keys()
            agents[role] = DeepAgent(role, str(file))
        except ModuleNotFoundError:
            raise
        except Exception as fault:  # torch raises many kinds
            cause = str(fault).partition("\n")[0]
            raise Unplayable(f"{file} is no DouZero network for {role}: {cause}") from None
        if missing := agents[role].model.state_dict().keys() - names:
            raise Unplayable(f"{file} is no DouZero network for {role}: it lacks {min(missing)}")
    return agents


def infoset_of(view: View) -> tuple[Any, dict[tuple[int, ...], Action]]:
    """Draws the view as DouZero's game would, and gives our action for each legal move."""
    assert view.seat is not None
    assert view.landlord is not None
    roles = {view.rules.seat_after(view.landlord, steps): role for steps, role in enumerate(ROLES)}
    turns = [
        (roles[event.seat], _numbers(event.play.cards if event.play else ()))
        for event in view.history
        if event.phase is Phase.PLAYING and event.do in (Do.PLAY, Do.PASS)
    ]
    moves = [move for _, move in turns]
    played = {role: [n for by, move in turns if by == role for n in move] for role in ROLES}
    gone = {card for _, play in view.plays() for card in play.cards}
    bottom = _numbers(view.bottom)
    for number in played["landlord"]:
        if number in bottom:
            bottom.remove(number)
    actions = {
        tuple(_numbers(action.cards)): action
        for action in legal_actions(view)
        if action.do in (Do.PLAY, Do.PASS)
    }

    infoset = InfoSet(roles[view.seat])
    infoset.player_hand_cards = _numbers(view.cards)
    infoset.num_cards_left_dict = {role: view.counts[seat] for seat, role in roles.items()}
    infoset.three_landlord_cards = bottom
    infoset.card_play_action_seq = moves
    infoset.other_hand_cards = _numbers(set(view.rules.deck).difference(view.cards, gone))
    infoset.legal_actions = [list(move) for move in actions]
    infoset.last_two_moves = [[], [], *moves][:-3:-1]
    infoset.last_move = infoset.last_two_moves[0] or infoset.last_two_moves[1]
    infoset.last_move_dict = {role: [] for role in ROLES} | dict(turns)
    infoset.played_cards = played
    infoset.all_handcards = {}
    infoset.last_pid = "landlord" if view.last_player is None else roles[view.last_player]
    infoset.bomb_num = sum(bool(play.combination.power) for _, play in view.plays())
    return infoset, actions


def _numbers(cards: Iterable[Card]) -> list[int]:
    return sorted(_NUMBERS[RANK_OF[card]] for card in cards)
