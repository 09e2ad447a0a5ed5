"""Who leads, who is out and what is played next. Pure: no database, clock or randomness."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

TABLE_SIZE = 3


class Format(StrEnum):
    KNOCKOUT = "knockout"  # 打立出局
    FIXED = "fixed"  # 定局积分


class Carry(StrEnum):
    WHOLE = "whole"
    SCALED = "scaled"
    RESET = "reset"


class Contestant(NamedTuple):
    number: int  # rises in the order of signing up
    score: int
    byes: int = 0
    is_removed: bool = False  # a bot holds the seat until the next cut


class StageRound(NamedTuple):
    """A stage, and a round of that stage. Both count from 0."""

    stage: int
    round: int


@dataclass(frozen=True, kw_only=True)
class StageTerms:
    format: Format
    rounds: int  # for a knockout, at most
    survivors: int
    base: int
    base_rise: int = 0
    cut_line: int = 0
    cut_rise: int = 0
    carry: Carry = Carry.WHOLE  # into this stage
    carry_percent: int = 100

    def base_in(self, round_index: int) -> int:
        return self.base + self.base_rise * round_index

    def cut_line_in(self, round_index: int) -> int | None:
        is_knockout = self.format is Format.KNOCKOUT
        return self.cut_line + self.cut_rise * round_index if is_knockout else None


class Verdict(NamedTuple):
    """Who stays after a round and who is out, in order of rank, with `out` below `staying`."""

    staying: list[Contestant]
    out: list[Contestant]
    position: StageRound | None  # None: the tournament is over, and all are out


def ranked(field: Iterable[Contestant]) -> list[Contestant]:
    return sorted(field, key=lambda each: (each.is_removed, -each.score, each.number))


def opening(stages: Sequence[StageTerms], field_size: int, first: int = 0) -> StageRound:
    """Find the round to begin with. Skip a knockout with nobody to put out, unless it is last."""
    for index, stage in enumerate(stages[first:-1], first):
        if stage.format is Format.FIXED or field_size > stage.survivors:
            return StageRound(index, 0)
    return StageRound(len(stages) - 1, 0)


def after_round(
    stages: Sequence[StageTerms],
    position: StageRound,
    field: Iterable[Contestant],
    starting_score: int,
) -> Verdict:
    stage, order = stages[position.stage], ranked(field)
    is_over = position.round + 1 >= stage.rounds
    staying = len(order)
    if (line := stage.cut_line_in(position.round)) is not None:
        # When too many fall at once, the best of them are spared.
        above = sum(each.score >= line and not each.is_removed for each in order)
        staying = min(staying, max(above, stage.survivors))
        is_over |= staying <= stage.survivors or staying < TABLE_SIZE
    if not is_over:
        return Verdict(
            order[:staying], order[staying:], position._replace(round=position.round + 1)
        )
    staying = min(staying, stage.survivors)
    if position.stage + 1 == len(stages) or staying < TABLE_SIZE:
        return Verdict([], order, None)
    following = opening(stages, staying, position.stage + 1)
    carried = (
        each._replace(score=_carried(each.score, stages[following.stage], starting_score))
        for each in order[:staying]
    )
    return Verdict(ranked(carried), order[staying:], following)


def _carried(score: int, stage: StageTerms, starting_score: int) -> int:
    if stage.carry is Carry.RESET:
        return starting_score
    return score * stage.carry_percent // 100 if stage.carry is Carry.SCALED else score
