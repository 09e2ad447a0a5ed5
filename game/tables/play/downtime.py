"""While the site is closed for maintenance, running hands finish and no other is dealt."""

from typing import NamedTuple

from game.hands.models import Hand
from game.tables.models import TableRow
from game.tables.seating import seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Closure, Stage
from game.tables.venues import venue_of

LOOK_AGAIN_MS = 2000


class Outstanding(NamedTuple):
    hands: int
    tables: int  # that wait, and will go on afterwards


def stand_down(draft: Draft) -> None:
    """Make a table with a score to keep wait, and close any other, which frees its players."""
    if draft.table.stage is Stage.SHUFFLING:
        draft.enter(Stage.WAITING, hand=None)
    if draft.table.stage is not Stage.WAITING:
        return
    venue = venue_of(draft.table)
    if venue.outlasts_maintenance:
        venue.keep_seats(draft)
        draft.not_before_ms = draft.now_ms + LOOK_AGAIN_MS
    else:
        seats.close(draft, Closure.MAINTENANCE)


def call_all_back(tables: Tables) -> None:
    """Let the time for people to come back count from now."""
    tables.change_open(_call_back)


def _call_back(draft: Draft) -> None:
    if draft.table.stage is Stage.WAITING:
        venue_of(draft.table).keep_seats(draft)


def outstanding() -> Outstanding:
    hands = Hand.objects.filter(status=Hand.Status.RUNNING).count()
    return Outstanding(hands, max(TableRow.objects.filter(closed_ms=None).count() - hands, 0))
