"""What both ends of a site's socket for programs agree on, besides the messages."""

from collections.abc import Iterable
from dataclasses import replace

from game.arena.messages import VERSION
from game.engine import Rules

PATH = f"ws/programs/{VERSION}/"
MOST_RATED = 1000  # hands that one program may play in a day

_RANKED = Rules.of("tournament", forced_landlord=True, guided_auto=True)
# By the names with which a program says what it plays.
RULE_SETS = {
    "standard": _RANKED,
    "loose": replace(_RANKED, four_with_two=True, loose_wings=True),
    "classic": Rules.of("classic"),
    "common": Rules.of("classic", challenge=False, four_with_two=True, loose_wings=True),
    "happy": Rules.of("happy"),
    "wild": Rules.of("happy", wild="rank", four_with_two=True),
    "two": Rules.of("two", four_with_two=True, loose_wings=True),
}
RATED = ("standard", "loose")
_CARD_PLAY = ("mode", "wild", "four_with_two", "loose_wings")
_RAISES = ("challenge", "reveal", "super_double")


def covers(rule_sets: Iterable[str], rules: Rules) -> bool:
    """Says whether the rules are one of these sets, but for stakes, the deal or fewer raises."""
    return any(
        all(getattr(rules, key) == getattr(known, key) for key in _CARD_PLAY)
        and all(getattr(rules, key) <= getattr(known, key) for key in _RAISES)
        for known in map(RULE_SETS.__getitem__, rule_sets)
    )


def read_rule_sets(text: str) -> list[str]:
    """Reads names with commas or spaces between them, or raises ValueError."""
    names = list(dict.fromkeys(text.lower().replace("，", " ").replace(",", " ").split()))
    for name in names or [""]:
        if name not in RULE_SETS:
            raise ValueError(f"{name[:40]!r} is no rule set; use {', '.join(RULE_SETS)}")
    return names


def check_rated(hands: int, rule_sets: list[str]) -> None:
    if not 0 <= hands <= MOST_RATED:
        raise ValueError(f"rated is a number of hands, at most {MOST_RATED}")
    if hands and not set(RATED).intersection(rule_sets):
        raise ValueError(f"rated hands need the rule set {' or '.join(RATED)}")
