"""Lays out a line chart, for an SVG that is stretched to fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

SIZE = 1000  # the side of the SVG's viewBox
_MOST_STEPS = 4


@dataclass(frozen=True)
class Chart:
    points: str
    ticks: list[int]  # evenly spaced, from the top edge to the bottom


def of(figures: Sequence[int]) -> Chart | None:
    if len(figures) < 2:
        return None
    step = _round_step(max(figures) - min(figures))
    bottom = min(figures) // step * step
    top = max(math.ceil(max(figures) / step) * step, bottom + step)
    points = " ".join(
        f"{SIZE * index / (len(figures) - 1):.0f},{SIZE * (top - figure) / (top - bottom):.0f}"
        for index, figure in enumerate(figures)
    )
    return Chart(points, list(range(top, bottom - 1, -step)))


def _round_step(span: int) -> int:
    """Choose the step between ticks: 1, 2 or 5, times a power of ten."""
    least = max(math.ceil(span / _MOST_STEPS), 1)
    magnitude: int = 10 ** (len(str(least)) - 1)
    return next(digit * magnitude for digit in (1, 2, 5, 10) if digit * magnitude >= least)
