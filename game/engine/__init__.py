"""The rules of Dou Dizhu: pure functions over immutable values."""

from game.engine.actions import Action, Do
from game.engine.dealing import shuffle
from game.engine.flow import apply, start
from game.engine.refusals import IllegalAction, Refusal
from game.engine.rules import InvalidRules, Rules
from game.engine.settlement import Settlement, settle
from game.engine.state import Deal, Phase, State
from game.engine.view import View, view_of

__all__ = [
    "Action",
    "Deal",
    "Do",
    "IllegalAction",
    "InvalidRules",
    "Phase",
    "Refusal",
    "Rules",
    "Settlement",
    "State",
    "View",
    "apply",
    "settle",
    "shuffle",
    "start",
    "view_of",
]
