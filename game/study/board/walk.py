"""A place on a line of moves, and the addresses that lead on from it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import quote, urlencode

from django.urls import reverse

from game.study.board import line, words
from game.study.board.position import Position


class Walk:
    """The address has the line as `moves`, of which `at` are made, and the first line as `was`."""

    def __init__(self, start: Position, entered: dict[str, str], asked: Mapping[str, str]) -> None:
        self.entered = entered | ({"long": "on"} if asked.get("long") else {})
        self._path = f"{reverse('board')}?{urlencode(self.entered)}"
        moves = line.words_in(asked.get("moves", ""))
        self.positions, fault = line.followed(start, tuple(moves))
        self.words = [line.last_word(each) for each in self.positions[1:]]
        self.trouble = words.misfit(len(self.positions), fault) if fault else ""
        self.was = line.words_in(quote(asked.get("was", ""), safe="="))
        self.at = len(self.words)
        with suppress(ValueError):
            self.at = max(0, min(int(asked.get("at", "")), self.at))

    @property
    def position(self) -> Position:
        return self.positions[self.at]

    @property
    def query(self) -> dict[str, str]:
        return self.entered | self._place(self.words, self.at, self.was)

    @property
    def path(self) -> str:
        return self.path_to(self.at)

    def path_to(self, at: int) -> str:
        return self._path_of(self.words, at, self.was)

    def path_after(self, word: str) -> str:
        """Lead on by a move. One that leaves the line starts another, and the first is kept."""
        moves = [*self.words[: self.at], word]
        if moves == self.words[: len(moves)]:
            return self.path_to(len(moves))
        if moves == self.was[: len(moves)]:
            return self._path_of(self.was, len(moves), [])
        was = self.was or (self.words if self.at < len(self.words) else [])
        return self._path_of(moves, len(moves), was)

    def path_to_first_line(self) -> str:
        pairs = enumerate(zip(self.words, self.was, strict=False))
        fork = next((at for at, (now, then) in pairs if now != then), len(self.words))
        return self._path_of(self.was, fork, [])

    def _path_of(self, moves: Sequence[str], at: int, was: Sequence[str]) -> str:
        # A page has many of these, and a move has no other sign that needs escaping.
        place = self._place(moves, at, was).items()
        return self._path + "".join(f"&{name}={text.replace('=', '%3D')}" for name, text in place)

    @staticmethod
    def _place(moves: Sequence[str], at: int, was: Sequence[str]) -> dict[str, str]:
        place = {"moves": line.joined(moves), "was": line.joined(was)}
        place["at"] = str(at) if at < len(moves) else ""
        return {name: value for name, value in place.items() if value}
