"""One value of a record, checked, with its place for the message if it is wrong."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from game.engine.cards import RANK_NAMES, RANK_OF, Cards, Rank

_WORD = re.compile(r"[^\s,、;\ufe0f\u200b\ufeff]+")
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")
_LONGEST_QUOTE = 40


class InvalidRecord(ValueError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place = place


class Field(NamedTuple):
    """A JSON value at a `place` such as `actions[3].cards`, which is empty for a whole record."""

    value: Any
    place: str = ""

    def refuse(self, cause: str) -> NoReturn:
        raise InvalidRecord(self.place or "the record", cause)

    def expected(self, wanted: str) -> NoReturn:
        self.refuse(f"must be {wanted}, not {quoted(self.value)}")

    def entries(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else self.expected("a JSON object")

    def optional(self, key: str) -> "Field | None":
        return None if self.entries().get(key) is None else self.required(key)

    def required(self, key: str) -> "Field":
        field = Field(self.entries().get(key), f"{self.place}.{key}" if self.place else key)
        return field if key in self.value else field.refuse("is missing")

    def items(self) -> list["Field"]:
        if not isinstance(self.value, list):
            self.expected("a list")
        return [Field(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def by_seat(self, seats: Sequence[int]) -> list["Field"]:
        items = self.items()
        if len(items) != len(seats):
            self.refuse(f"must have one entry for each of the {len(seats)} seats, not {len(items)}")
        return items

    def flag(self) -> bool:
        return self.value if isinstance(self.value, bool) else self.expected("true or false")

    def number(self) -> int:
        return self.value if type(self.value) is int else self.expected("a whole number")

    def seat(self, seats: Sequence[int]) -> int:
        if self.number() not in seats:
            listed = f"{', '.join(map(str, seats[:-1]))} and {seats[-1]}"
            self.refuse(f"there is no seat {self.value}; the seats are {listed}")
        return self.number()

    def one_of(self, names: Iterable[str]) -> str:
        known = [str(name) for name in names]
        name = self.value
        if isinstance(name, str):
            name = unicodedata.normalize("NFKC", name).strip().lower()
        if name not in known:
            self.refuse(f"{quoted(self.value)} is unknown; use one of {', '.join(known)}")
        return str(name)

    def cards(self) -> Cards:
        words = self._words('cards, such as "3S TD BJ"')
        for word in words:
            if _code(word) not in RANK_OF:
                self.refuse(f"there is no card {quoted(word)}")
        return tuple(map(_code, words))

    def ranks(self) -> tuple[Rank, ...]:
        words = [str(self.value)] if type(self.value) is int else self._words('ranks, such as "7"')
        for word in words:
            if _code(word) not in RANK_NAMES:
                self.refuse(f"there is no rank {quoted(word)}")
        return tuple(RANK_NAMES.index(_code(word)) for word in words)

    def _words(self, wanted: str) -> list[str]:
        texts = self.value if isinstance(self.value, list) else [self.value]
        if not all(isinstance(text, str) for text in texts):
            self.expected(wanted)
        return _WORD.findall(unicodedata.normalize("NFKC", " ".join(texts)))


def quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def _code(word: str) -> str:
    return word.upper().replace("10", "T").translate(_SUIT_LETTERS)
