from typing import NamedTuple

from game.engine.cards import RANK_OF, Cards, as_held
from game.solver.notation import BadCards
from game.study.board import words
from game.study.board.line import read_play

LONGEST_TEXT = 200


class Pile(NamedTuple):
    """A field of cards, as the page shows it."""

    name: str
    text: str = ""
    error: str = ""
    is_active: bool = False  # it has the keypad

    @property
    def cards(self) -> Cards:
        return understood(self.text)[0] if self.text else ()

    @property
    def is_shown(self) -> bool:
        return bool(self.text or self.error)


def understood(text: str) -> tuple[Cards, str]:
    """Give the cards that a text names, or else what is wrong with it."""
    try:
        ranks, _stand_ins = read_play(text[:LONGEST_TEXT])
    except BadCards as fault:
        return (), words.fault_text(fault)
    suited = ([card for card in RANK_OF if RANK_OF[card] == rank] for rank in ranks[: len(RANK_OF)])
    return as_held(cards[place % len(cards)] for place, cards in enumerate(suited)), ""
