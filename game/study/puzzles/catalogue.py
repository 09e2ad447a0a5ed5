"""The shipped puzzles, easiest first. Links and results hold their ids, so the file only grows."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Self

from game.engine.moves import Ranks
from game.solver.notation import read
from game.solver.position import Position


class Grade(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    FIENDISH = "fiendish"


class Theme(StrEnum):
    SPLIT_SET = "split_set"
    BREAK_CHAIN = "break_chain"
    BREAK_BOMB = "break_bomb"
    HIGH_FIRST = "high_first"
    KEEP_LEAD = "keep_lead"
    BAIT = "bait"
    HOLD_BACK = "hold_back"
    WINGS = "wings"
    CHAIN = "chain"
    BOMB = "bomb"


LEAST_DIFFICULTY = dict(zip(Grade, (0, 6, 8.5, 11, 14), strict=True))
_DAILY_GRADES = (Grade.MEDIUM, Grade.HARD)
_DAILY_STRIDE = 7919  # a prime, so that every puzzle has its day before any has a second


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: int
    mine: str
    theirs: str
    solution: str
    difficulty: float
    themes: tuple[Theme, ...]

    @classmethod
    def from_line(cls, line: str) -> Self:
        fields = json.loads(line)
        return cls(**fields | {"themes": tuple(map(Theme, fields["themes"]))})

    def as_line(self) -> str:
        return json.dumps(asdict(self))

    @property
    def position(self) -> Position:
        return Position(read(self.mine), read(self.theirs))

    @property
    def grade(self) -> Grade:
        return next(each for each in reversed(Grade) if self.difficulty >= LEAST_DIFFICULTY[each])

    @property
    def rating(self) -> int:
        return round(400 + 100 * self.difficulty)


@cache
def puzzles() -> Mapping[int, Puzzle]:
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return MappingProxyType({each.id: each for each in map(Puzzle.from_line, lines)})


@cache
def labelled(label: Grade | Theme) -> tuple[Puzzle, ...]:
    return tuple(each for each in puzzles().values() if label in (each.grade, *each.themes))


def with_hands_of(position: Position) -> Puzzle | None:
    return _by_hands().get((position.mine, position.theirs))


@cache
def _by_hands() -> Mapping[tuple[Ranks, Ranks], Puzzle]:
    return {(read(each.mine), read(each.theirs)): each for each in puzzles().values()}


def of_the_day(day: date) -> Puzzle:
    pool = [each for grade in _DAILY_GRADES for each in labelled(grade)]
    return pool[day.toordinal() * _DAILY_STRIDE % len(pool)]
