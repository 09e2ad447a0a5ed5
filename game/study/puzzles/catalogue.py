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
        return grade_of(self.difficulty)

    @property
    def rating(self) -> int:
        return round(400 + 100 * self.difficulty)


def grade_of(difficulty: float) -> Grade:
    return next(grade for grade in reversed(Grade) if difficulty >= LEAST_DIFFICULTY[grade])


@cache
def puzzles() -> Mapping[int, Puzzle]:
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return MappingProxyType({each.id: each for each in map(Puzzle.from_line, lines)})


@cache
def of_grade(grade: Grade) -> tuple[Puzzle, ...]:
    return tuple(each for each in puzzles().values() if each.grade is grade)


@cache
def of_theme(theme: Theme) -> tuple[Puzzle, ...]:
    return tuple(each for each in puzzles().values() if theme in each.themes)


def with_hands_of(position: Position) -> Puzzle | None:
    return _by_hands().get((position.mine, position.theirs))


@cache
def _by_hands() -> Mapping[tuple[Ranks, Ranks], Puzzle]:
    return {(read(each.mine), read(each.theirs)): each for each in puzzles().values()}


def of_the_day(day: date) -> Puzzle:
    pool = [each for grade in _DAILY_GRADES for each in of_grade(grade)]
    return pool[day.toordinal() * _DAILY_STRIDE % len(pool)]
