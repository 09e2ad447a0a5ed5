"""Grades, themes, moves and the solver's refusals, in a player's language."""

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.moves import Ranks
from game.solver.notation import LARGEST_HAND, BadCards, Fault, read
from game.solver.search import MOST_MEGABYTES, MOST_NODES, TooHard
from game.study.puzzles.catalogue import Grade, Theme
from game.thinking import asking
from game.thinking.worker import Unavailable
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
_FAULTS = {
    Fault.UNKNOWN: _("Not a card: %(cards)s. Use 3 to 10, J, Q, K, A, 2, and B and R for jokers."),
    Fault.AMBIGUOUS: _(
        "%(cards)s can be read in two ways. Write out each card, with spaces between, no suits, "
        "and B and R for the jokers."
    ),
    Fault.EMPTY: _("This hand needs at least one card."),
    Fault.TOO_LONG: _("A hand has at most %(most)d cards."),
    Fault.NOT_IN_A_DECK: _(
        "Too many: %(cards)s. A deck has four of a rank, and one of each joker."
    ),
    Fault.NO_COMBINATION: _("%(cards)s is no combination under these rules."),
}


def move_name(move: Ranks) -> str:
    """Name a move by its ranks, the body before the wings."""
    in_order = sorted(move, key=lambda rank: (-move.count(rank), rank))
    return " ".join(map(rank_name, in_order)) or pgettext("call", "Pass")


def fault_text(bad: BadCards) -> str:
    groups = bad.cards.split()
    if bad.fault not in (Fault.UNKNOWN, Fault.AMBIGUOUS):
        groups = [move_name(read(group)) for group in groups]
    cards = pgettext("between items", ", ").join(groups)
    return _FAULTS[bad.fault] % {"cards": cards, "most": LARGEST_HAND}


def excuse(refusal: TooHard | Unavailable) -> str:
    if isinstance(refusal, Unavailable):
        return asking.excuse(refusal)
    return gettext(
        "This position is too hard: the solver stops at %(nodes)s nodes, or %(megabytes)d MB. "
        "Try again when a few cards have been played."
    ) % {"nodes": f"{MOST_NODES:,}", "megabytes": MOST_MEGABYTES}
