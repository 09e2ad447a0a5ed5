"""Hands as text: written as `3456789TJQKA2BR`, and read as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from game.engine.cards import DECK, RANK_OF, Rank
from game.engine.combinations import LARGEST_PLAY
from game.engine.moves import Ranks
from game.engine.rules import Rules
from game.solver.position import RULE_SHEET, Position, combination_of

LETTERS = "3456789TJQKA2BR"
LARGEST_HAND = LARGEST_PLAY
IN_A_DECK = Counter(RANK_OF[card] for card in DECK)

_SPELLINGS = {
    **{letter: letter for letter in LETTERS},
    **dict(zip("三四五六七八九十勾钩圈尖二", "3456789TJJQA2", strict=True)),
    **dict.fromkeys(("小王", "小鬼", "SMALLJOKER", "BLACKJOKER"), "B"),
    **dict.fromkeys(("大王", "大鬼", "BIGJOKER", "REDJOKER"), "R"),
    **dict.fromkeys(("大小王", "双王", "王炸", "火箭"), "BR"),
    "10": "T",
}
_CARD = re.compile("|".join(sorted(_SPELLINGS, key=len, reverse=True)))
# Spaces of any width, punctuation and suits, with the selector that makes a suit an emoji.
_FILLER = re.compile(r"""[\s\u200b-\u200d\ufeff\ufe0f,、;.。/|+·'"“”‘’()\[\]♠♥♦♣♤♡♢♧]""")


class Fault(Enum):
    UNKNOWN = auto()
    EMPTY = auto()
    TOO_LONG = auto()
    NOT_IN_A_DECK = auto()
    NO_COMBINATION = auto()


class BadCards(ValueError):
    """Typed cards make no position. `cards` has those at fault, and `field` names their hand."""

    def __init__(self, fault: Fault, field: str = "", cards: str = "") -> None:
        super().__init__(fault, field, cards)
        self.fault, self.field, self.cards = fault, field, cards


def write(ranks: Iterable[Rank]) -> str:
    return "".join(LETTERS[rank] for rank in ranks)


def read(text: str, field: str = "") -> Ranks:
    text = _FILLER.sub("", unicodedata.normalize("NFKC", text).upper())
    # "3-4-5" is a list, but "3-7" may be a straight, and is refused.
    if len(parts := text.split("-")) > 2 and all(part in _SPELLINGS for part in parts):
        text = "".join(parts)
    if unknown := _CARD.sub(" ", text).split():
        raise BadCards(Fault.UNKNOWN, field, " ".join(dict.fromkeys(unknown)))
    letters = "".join(_SPELLINGS[card] for card in _CARD.findall(text))
    return tuple(sorted(map(LETTERS.index, letters)))


def read_position(mine: str, theirs: str, beat: str = "", rules: Rules = RULE_SHEET) -> Position:
    """Reads a position that a single deck can hold, or raises BadCards."""
    position = Position(read(mine, "mine"), read(theirs, "theirs"), read(beat, "beat"), rules)
    cards = sorted(position.mine + position.theirs + position.to_beat)
    if surplus := Counter(cards) - IN_A_DECK:
        groups = (LETTERS[rank] * cards.count(rank) for rank in surplus)
        raise BadCards(Fault.NOT_IN_A_DECK, cards=" ".join(groups))
    for field, hand in (("mine", position.mine), ("theirs", position.theirs)):
        if not hand:
            raise BadCards(Fault.EMPTY, field)
        if len(hand) > LARGEST_HAND:
            raise BadCards(Fault.TOO_LONG, field, write(hand))
    if position.to_beat and not combination_of(position.to_beat, rules):
        raise BadCards(Fault.NO_COMBINATION, "beat", write(position.to_beat))
    return position
