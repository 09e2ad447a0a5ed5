"""Hands as text: written as `3456789TJQKA2BR`, and read as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from game.engine.cards import DECK, RANK_OF, WILD_CARD, Rank
from game.engine.combinations import LARGEST_PLAY
from game.engine.moves import Ranks
from game.engine.rules import Rules
from game.solver.position import RULE_SHEET, Position, combination_of

LETTERS = "3456789TJQKA2BR"
LARGEST_HAND = LARGEST_PLAY
IN_A_DECK = Counter(RANK_OF[card] for card in DECK)

_RANKS = {
    **{letter: letter for letter in LETTERS},
    **dict(zip("三四五六七八九十勾钩圈尖二", "3456789TJJQA2", strict=True)),
    "10": "T",
    "0": "T",
    "X": "B",
    "D": "R",
}
_COUNTS = {
    **{str(count): count for count in range(1, 10)},
    "一": 1,
    "二": 2,
    "两": 2,
    "三": 3,
    "四": 4,
    "五": 5,
    "对": 2,
    "俩": 2,
    "仨": 3,
    "单": 1,
}
_RANK = f"(?:{'|'.join(_RANKS)})"
_PLAIN = "(?:10|[02-9TJQKA])"  # a rank that can have a suit
_NAMED = (
    f"(?:{_PLAIN}|[三四五六七八九十勾钩圈尖二])"  # a rank that 小 or 大 can belong to, as in 小2
)
_CARDS = re.compile(rf"(?:(?:([1-9一二两三四五]) ?[个张]|一?([对俩仨单])[子张]?) ?)?({_RANK})")
# Each joker is written with a space after it, so that a jack cannot be taken for part of it.
_WORDS = {
    r"(大小|小大)[王鬼]?|双[王鬼]|[王鬼]炸|火箭|(一?对|两[个张]?|俩)[王鬼]|BJRJ|RJBJ": "B R ",
    rf"小(?!{_NAMED}) ?[王鬼]?|(SMALL|LITTLE|BLACK) ?JOKER|(?<!\S)BJ(?!\S)": "B ",
    rf"大(?!{_NAMED}) ?[王鬼]?|(BIG|RED) ?JOKER|(?<!\S)RJ(?!\S)": "R ",
}
_WILD_CARD = re.compile("[WＷ]{1,2}|[癞赖]子?|花牌", re.IGNORECASE)
# Spaces of any width, punctuation and suits, with the selector that makes a suit an emoji.
_SEPARATORS = re.compile(
    r"""([\s\u200b-\u200d\ufeff\ufe0f,、;.。/|+·'"“”‘’()\[\]♠♥♦♣♤♡♢♧和]|[黑红]桃|红心|[梅草]花|方[块片])+"""
)
_WITH_SUIT = re.compile(rf"(?<!\S)(?:({_PLAIN})[SHDC]|[SHDC]({_PLAIN}))(?!\S)")
_TWO_READINGS = re.compile(
    rf"""(?<!\S)(?:
        {_PLAIN}D | D{_PLAIN}  # a diamond, or with the big joker
        | {_PLAIN}X[234]  # so many of a rank, or with the small joker
        | {_RANK}\ ?-\ ?{_RANK}  # a straight, or two cards
        | [三四34]带[一二12]  # the name of a combination
    )(?!\S)
    | [大小]{_NAMED}  # a name for one card, or with a joker
    | [王鬼] | JOKER""",
    re.VERBOSE,
)


class Fault(Enum):
    UNKNOWN = auto()
    AMBIGUOUS = auto()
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
    return "".join(f"{LETTERS}W"[rank] for rank in ranks)


def read(text: str, field: str = "", *, with_wild_card: bool = False) -> Ranks:
    """Reads cards as players, records and other programs write them, or raises BadCards."""
    text, wilds = _WILD_CARD.subn(" ", text) if with_wild_card else (text, 0)
    text = _in_letters(text)
    if unclear := _TWO_READINGS.findall(text) or _jokers_or_jacks(text):
        raise BadCards(Fault.AMBIGUOUS, field, " ".join(dict.fromkeys(unclear)))
    if unknown := _CARDS.sub(" ", text := text.replace("带", " ")).split():
        raise BadCards(Fault.UNKNOWN, field, " ".join(dict.fromkeys(unknown)))
    letters = "".join(
        _RANKS[rank] * _COUNTS.get(number or word, 1) for number, word, rank in _CARDS.findall(text)
    )
    return (*sorted(map(LETTERS.index, letters)), *[RANK_OF[WILD_CARD]] * wilds)


def _in_letters(text: str) -> str:
    """Leaves single spaces for separators, a letter for each joker, and no suit that is certain."""
    text = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).upper())
    # "3-4-5" is a list, but "3-7" may be a straight.
    text = re.sub(r"[^\s-]+( ?- ?[^\s-]+){2,}", _as_a_list, text)
    # There are no two jokers alike, so in 对小3 the 小 belongs to the 3.
    text = re.sub(rf"([对俩仨]|[2-4二两三四] ?[个张])[大小](?={_NAMED})", r"\1", text)
    for words, letters in _WORDS.items():
        text = re.sub(words, letters, text)
    # There is only one big joker, so a D is a suit if any other card has one.
    suited = [card[0] for card in _WITH_SUIT.finditer(text)]
    if len(suited) > 1 or "D" not in "".join(suited):
        text = _WITH_SUIT.sub(r"\1\2", text)
    return text


def _as_a_list(found: re.Match[str]) -> str:
    items = re.split(" ?- ?", found[0])
    is_list = all(re.fullmatch(f"{_RANK}|{'|'.join(_WORDS)}", item) for item in items)
    return " ".join(items) if is_list else found[0]


def _jokers_or_jacks(text: str) -> list[str]:
    """Finds BJ and RJ among other cards, unless the other joker beside it has one letter."""
    return [] if re.search("RBJ|BRJ", text) else re.findall("[BR]J", text)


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
