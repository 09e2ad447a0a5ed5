"""Lays out the win chances for an SVG whose coordinates are percentages."""

from collections.abc import Sequence
from typing import NamedTuple

from game.study.review import Decision


class Point(NamedTuple):
    decision: Decision
    x: str
    y: str
    left: str  # of the strip that leads to this move

    @property
    def advised_y(self) -> str:
        return _percent(100 - 100 * (self.decision.options[0].chance or 0))


class Chart(NamedTuple):
    points: list[Point]
    segments: list[tuple[Point, Point]]  # each joins two turns of one seat
    strip_width: str


def chart_of(decisions: Sequence[Decision]) -> Chart | None:
    judged = [(d, d.made.chance) for d in decisions if d.made.chance is not None]
    if not judged:
        return None
    width = 100 / len(judged)
    points = [
        Point(decision, *map(_percent, ((n + 0.5) * width, 100 - 100 * chance, n * width)))
        for n, (decision, chance) in enumerate(judged)
    ]
    seats = len({decision.made.event.seat for decision, _ in judged})  # they take strict turns
    segments = list(zip(points, points[seats:], strict=False))
    return Chart(points, segments, _percent(width))


def _percent(value: float) -> str:
    return f"{value:.2f}%"
