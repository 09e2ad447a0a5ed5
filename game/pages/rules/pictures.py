from typing import NamedTuple

from game.engine import Rules
from game.engine.cards import RANK_NAMES, Rank
from game.engine.moves import Play
from game.engine.readings import read

_EVERY_COMBINATION = Rules.of("classic", four_with_two=True, loose_wings=True)


class Picture(NamedTuple):
    play: Play
    wild_rank: Rank | None


def _picture(cards: str, named: str = "", wild: str = "") -> Picture:
    wild_rank = RANK_NAMES.index(wild) if wild else None
    play = read(
        tuple(cards.split()),
        tuple(map(RANK_NAMES.index, named.split())),
        rules=_EVERY_COMBINATION,
        wild_rank=wild_rank,
        to_beat=None,
    )
    return Picture(play, wild_rank)


PICTURES = {
    "combinations": [
        _picture("AS"),
        _picture("9S 9H"),
        _picture("QS QH QC"),
        _picture("8S 8H 8D 3C"),
        _picture("8S 8H 8D 4S 4D"),
        _picture("5S 6H 7C 8D 9S"),
        _picture("5S 5H 6D 6C 7S 7H"),
        _picture("JS JH JD QS QH QC"),
        _picture("7S 7H 7D 8S 8H 8C 3D KS"),
        _picture("7S 7H 7D 8S 8H 8C 3S 3D KS KH"),
        _picture("6S 6H 6D 6C"),
        _picture("BJ RJ"),
    ],
    "four_with_two": [_picture("9S 9H 9D 9C 3H 5S"), _picture("9S 9H 9D 9C 3S 3H 5S 5D")],
    "loose_wings": [_picture("4S 4H 4D 5S 5H 5C 6S 6D")],
    "wild_card": [_picture("5S 6H WW 8D 9S", "7"), _picture("KS KH KD WW", "K")],
    "wild_rank": [
        _picture("7S 7H 7D 7C", wild="7"),
        _picture("3S 3H 3D 3C", wild="7"),
        _picture("AS AH 7S 7D", "A A", wild="7"),
    ],
}
