"""Who sits with whom in a round. Pure: the randomness is passed in."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from game.tournaments.core.standings import TABLE_SIZE, Contestant, Format, ranked


class Draw(NamedTuple):
    tables: list[list[Contestant]]  # each in the order of its seats
    byes: list[Contestant]


def draw(field: Iterable[Contestant], stage_format: Format, random: Random) -> Draw:
    """Seat a round. Byes go first to the removed, then by fewest byes, then by lowest rank."""
    order = ranked(field)
    next_in_line = sorted(
        order, key=lambda each: (not each.is_removed, each.byes, each.score, -each.number)
    )
    byes = next_in_line[: len(order) % TABLE_SIZE]
    playing = [each for each in order if each not in byes]
    if stage_format is Format.KNOCKOUT:
        random.shuffle(playing)
    trios = (playing[start : start + TABLE_SIZE] for start in range(0, len(playing), TABLE_SIZE))
    return Draw([random.sample(trio, TABLE_SIZE) for trio in trios], byes)
