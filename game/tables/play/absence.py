"""Leaving, coming back, escapes and the lock."""

import logging

from game.tables.play import moves
from game.tables.seating import claims
from game.tables.state.draft import Draft
from game.tables.state.snapshot import Stage
from game.tables.venues import kind_of

logger = logging.getLogger(__name__)
ESCAPES_TO_LOCK = 4


def leave(draft: Draft, player_id: int) -> None:
    """A running hand goes on without him, and his seat stays his until it ends."""
    seat = draft.table.seat_of(player_id)
    if seat is None or draft.table.stage is Stage.CLOSED:
        return
    if draft.table.running_hand:
        draft.update_occupant(seat, has_left=True)
        count_escape(draft, seat)
    else:
        kind_of(draft.table).leave(draft, seat)


def leave_between_hands(draft: Draft, player_id: int) -> None:
    """A click that arrives after the next deal must not become an escape."""
    if not draft.table.running_hand:
        leave(draft, player_id)


def come_back(draft: Draft, player_id: int) -> None:
    seat = draft.table.seat_of(player_id)
    if seat is not None and not (person := draft.table.occupant(seat)).is_locked:
        # Until his connection is reported, the absence that was counted goes on.
        is_same_absence = person.has_escaped and person.away_since_ms is not None
        draft.update_occupant(seat, has_left=False, has_escaped=is_same_absence)


def count_escape(draft: Draft, seat: int) -> None:
    """One unbroken absence is one escape."""
    person = draft.table.occupant(seat)
    if person.has_escaped or person.is_locked:
        return
    draft.need_lock()  # so that it is logged only on the true table
    draft.update_occupant(seat, has_escaped=True, escapes=person.escapes + 1)
    logger.info("table %s: player %s escaped", draft.table.id, person.player_id)
    if person.earlier_escapes + person.escapes + 1 >= ESCAPES_TO_LOCK:
        _set_locked(draft, seat, True)
    if kind_of(draft.table).escape_starts_autoplay:
        moves.set_autoplay(draft, seat, True)


def lift_lock(draft: Draft, player_id: int) -> None:
    if (seat := draft.table.seat_of(player_id)) is not None:
        draft.update_occupant(seat, escapes=0, earlier_escapes=0)
        _set_locked(draft, seat, False)


def remove(draft: Draft, player_id: int) -> None:
    """For a banned player: auto-play finishes his hand, and no escape is counted."""
    seat = draft.table.seat_of(player_id)
    if seat is None or draft.table.stage is Stage.CLOSED:
        return
    if draft.table.running_hand:
        draft.update_occupant(seat, has_left=True, has_escaped=True)
        moves.set_autoplay(draft, seat, True)
    else:
        kind_of(draft.table).leave(draft, seat)


def _set_locked(draft: Draft, seat: int, is_locked: bool) -> None:
    draft.need_lock()
    draft.update_occupant(seat, is_locked=is_locked)
    claims.set_locked(draft.table.occupant(seat).player_id or 0, draft.table.id, is_locked)
