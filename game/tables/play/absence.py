"""Leaving, coming back, escapes and the lock."""

import logging
from collections.abc import Collection

from game.tables.models import Claim
from game.tables.play import moves
from game.tables.seating import presence
from game.tables.state.absence import Absence
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)


def leave(draft: Draft, player_id: int, *, is_banned: bool = False) -> None:
    """Take a player from the table. In a running hand, the seat is kept until that ends.

    A ban is no escape, and auto-play finishes the hand.
    """
    if not draft.table.has(player_id) or draft.table.stage is Stage.CLOSED:
        return
    if (seat := draft.table.seat_of(player_id)) is None:
        venue_of(draft.table).leave_bench(draft, player_id)
        return
    absence = draft.table.occupant(seat).absence
    if not draft.table.running_hand:
        venue_of(draft.table).leave(draft, seat)
    elif is_banned:
        _set(draft, seat, absence.banned())
        moves.set_autoplay(draft, seat, True)
    else:
        _set(draft, seat, absence.left())
        count_escape(draft, seat)
        if venue_of(draft.table).leaving_starts_autoplay:
            moves.set_autoplay(draft, seat, True)


def remove(draft: Draft, player_id: int) -> None:
    """Put a player out for good. Auto-play has the seat until the table closes."""
    seat = draft.table.seat_of(player_id)
    if seat is not None and draft.table.stage is not Stage.CLOSED:
        leave(draft, player_id, is_banned=True)
        _set(draft, seat, draft.table.occupant(seat).absence.removed())


def leave_between_hands(draft: Draft, player_id: int) -> None:
    """Leave unless in a running hand, so that a late click does not become an escape."""
    if not draft.table.running_hand or draft.table.on_bench(player_id):
        leave(draft, player_id)


def report_viewers(draft: Draft, process_id: str, viewer_ids: Collection[int | None]) -> None:
    venue = venue_of(draft.table)
    presence.report(draft, process_id, viewer_ids, with_watchers=venue.names_watchers)
    venue.after_report(draft)


def come_back(draft: Draft, player_id: int) -> None:
    seat = draft.table.seat_of(player_id)
    if seat is not None and not (person := draft.table.occupant(seat)).absence.is_locked:
        _set(draft, seat, person.absence.returned(is_connected=person.presence.is_connected))


def count_escape(draft: Draft, seat: int) -> None:
    """Count an escape, but only once for one unbroken absence."""
    person = draft.table.occupant(seat)
    if person.absence.may_escape:
        _set(draft, seat, person.absence.escaped())
        logger.info("table %s: player %s escaped", draft.table.id, person.player_id)
        if venue_of(draft.table).escape_starts_autoplay:
            moves.set_autoplay(draft, seat, True)


def lift_lock(draft: Draft, player_id: int) -> None:
    if (seat := draft.table.seat_of(player_id)) is not None:
        _set(draft, seat, draft.table.occupant(seat).absence.pardoned())


def _set(draft: Draft, seat: int, absence: Absence) -> None:
    """Change a seat's absence, and copy its lock to the claim, where other pages read it."""
    person = draft.table.occupant(seat)
    if person.player_id and absence.is_locked != person.absence.is_locked:
        claim = Claim.objects.filter(pk=person.player_id, table_id=draft.table.id)
        claim.update(is_locked=absence.is_locked)
    draft.update_occupant(seat, absence=absence)
