"""Plans stages and prizes for the players expected and the time there is."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import ceil
from statistics import NormalDist
from typing import NamedTuple

from game.tournaments.core.standings import TABLE_SIZE, Carry, Format, StageTerms

BASE, LEAST_STARTING_SCORE, CUT_RISE = 100, 1000, 300
BREAK_S = 20
MOST_ROUNDS = 100  # in all, so that no stage can have more than the long form allows
LEAST_FOR_A_SEMIFINAL = 19


class Shape(StrEnum):
    LEAGUE = "league"
    HEATS = "heats"
    KNOCKOUT = "knockout"


class DealLength(NamedTuple):
    mean_s: float
    deviation_s: float

    def slowest_of(self, tables: int) -> float:
        """Estimate a round's slowest deal, by Blom's formula for the largest of a sample."""
        return self.mean_s + self.deviation_s * NormalDist().inv_cdf(
            (tables - 0.375) / (tables + 0.25)
        )


# The decisions in a deal are counted by tests/bench/evenings.py. Their length is a guess.
DECISION_S = 4
ASSUMED_DEAL = DealLength(33 * DECISION_S, 10 * DECISION_S)


def whole_tables(players: int) -> int:
    return ceil(players / TABLE_SIZE) * TABLE_SIZE


def plan(shape: Shape, players: int, seconds: float, deal: DealLength) -> list[StageTerms]:
    """Plan as many rounds as fit the time; if none do, the fewest that the shape can have."""
    fewest = len(_fields(shape, players))
    best = _stages(shape, players, fewest)
    for rounds in range(fewest + 1, MOST_ROUNDS + 1):
        stages = _stages(shape, players, rounds)
        if duration_s(stages, players, deal) <= seconds:
            best = stages
    return best


def starting_score(stages: Sequence[StageTerms]) -> int:
    """Choose a score that the cut line reaches only last, so that a knockout seldom ends early."""
    return max(stages[0].cut_line_in(stages[0].rounds - 1) or 0, LEAST_STARTING_SCORE)


def duration_s(stages: Sequence[StageTerms], players: int, deal: DealLength) -> float:
    """Estimate the length, with every round played and every break taken in full."""
    seconds = 0.0
    for stage in stages:
        tables = ceil(players / TABLE_SIZE)
        seconds += stage.rounds * (deal.slowest_of(tables) + BREAK_S)
        players = min(players, stage.survivors)
    return seconds - BREAK_S


def prizes(players: int, fee: int) -> tuple[int, ...]:
    if players <= TABLE_SIZE:
        shares: tuple[int, ...] = (2, 1)
    else:
        shares = (5, 3, 2) if players < LEAST_FOR_A_SEMIFINAL else (8, 5, 4, 1, 1, 1)
    return shared_out(players * fee, shares)


def shared_out(pool: int, shares: Sequence[int]) -> tuple[int, ...]:
    """Split the pool in proportion. What rounding down leaves goes to the first."""
    if not pool or not shares:
        return ()
    parts = [pool * share // sum(shares) for share in shares]
    parts[0] += pool - sum(parts)
    return tuple(filter(None, parts))


def _fields(shape: Shape, players: int) -> list[int]:
    """Count how many begin each stage."""
    if shape is Shape.LEAGUE or players <= TABLE_SIZE:
        return [players]
    if players < LEAST_FOR_A_SEMIFINAL:
        return [players, TABLE_SIZE]
    return [players, whole_tables(players // 3), TABLE_SIZE]


def _stages(shape: Shape, players: int, rounds: int) -> list[StageTerms]:
    """Share out the rounds: a fifth for each later stage, so that everyone plays most of them."""
    first, *later_fields = _fields(shape, players)
    later_rounds = max(rounds // 5, 1)
    going_through = [*later_fields, TABLE_SIZE]
    opening = StageTerms(
        format=Format.FIXED,
        rounds=rounds - later_rounds * len(later_fields),
        survivors=going_through[0],
        base=BASE,
    )
    later = [
        replace(
            opening, rounds=later_rounds, survivors=survivors, carry=Carry.SCALED, carry_percent=50
        )
        for survivors in going_through[1:]
    ]
    if shape is Shape.KNOCKOUT and first > TABLE_SIZE:
        opening = replace(opening, format=Format.KNOCKOUT, cut_rise=CUT_RISE)
    return [opening, *later]
