"""Grades, themes and moves, in a player's language."""

from django.utils.translation import pgettext, pgettext_lazy

from game.engine.moves import Ranks
from game.study.puzzles.catalogue import Grade, Theme
from game.wording import rank_name

GRADES = {
    Grade.BEGINNER: pgettext_lazy("puzzle grade", "Beginner"),
    Grade.EASY: pgettext_lazy("puzzle grade", "Easy"),
    Grade.MEDIUM: pgettext_lazy("puzzle grade", "Medium"),
    Grade.HARD: pgettext_lazy("puzzle grade", "Hard"),
    Grade.FIENDISH: pgettext_lazy("puzzle grade", "Fiendish"),
}
THEMES = {
    Theme.SPLIT_SET: pgettext_lazy("puzzle theme", "Split a pair or trio"),
    Theme.BREAK_CHAIN: pgettext_lazy("puzzle theme", "Break a chain"),
    Theme.BREAK_BOMB: pgettext_lazy("puzzle theme", "Break a bomb"),
    Theme.HIGH_FIRST: pgettext_lazy("puzzle theme", "High cards first"),
    Theme.KEEP_LEAD: pgettext_lazy("puzzle theme", "Keep the lead"),
    Theme.BAIT: pgettext_lazy("puzzle theme", "Draw them out"),
    Theme.HOLD_BACK: pgettext_lazy("puzzle theme", "Hold back"),
    Theme.WINGS: pgettext_lazy("puzzle theme", "Choose the wings"),
    Theme.CHAIN: pgettext_lazy("puzzle theme", "Time the chain"),
    Theme.BOMB: pgettext_lazy("puzzle theme", "Time the bomb"),
}


def move_name(move: Ranks) -> str:
    """Name a move by its ranks, the body before the wings."""
    in_order = sorted(move, key=lambda rank: (-move.count(rank), rank))
    return " ".join(map(rank_name, in_order)) or pgettext("call", "Pass")
