"""Lays out a seat's chances for an SVG whose coordinates are percentages."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.study.review import Decision


class Point(NamedTuple):
    decision: Decision
    x: str
    y: str
    left: str  # of the strip that leads to this move

    @property
    def better_y(self) -> str:
        return _percent(1 - self.decision.better.worth)


class Chart(NamedTuple):
    points: list[Point]
    segments: list[tuple[Point, Point]]
    strip_width: str


def chart_of(decisions: Sequence[Decision]) -> Chart | None:
    if not (turns := [each for each in decisions if not each.is_about_stake]):
        return None
    width = 1 / len(turns)
    points = [
        Point(turn, *map(_percent, ((n + 0.5) * width, 1 - turn.made.worth, n * width)))
        for n, turn in enumerate(turns)
    ]
    return Chart(points, list(pairwise(points)), _percent(width))


def _percent(share: float) -> str:
    return f"{share:.2%}"
