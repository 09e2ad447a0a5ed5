from dataclasses import replace

from game.engine import Rules
from game.tables.seating import seats
from game.tables.state.draft import Draft
from game.tables.state.snapshot import Closure, Occupant, Table
from game.tables.venues.base import Kind

FORCED_AFTER_REDEALS = 2


class EventKind(Kind):
    """One deal of a tournament, between seats that the event has chosen."""

    escape_starts_autoplay = True
    most_unanswered_redeals = None

    def due_ms(self, table: Table) -> int:
        awaited = [person.away_since_ms or 0 for _, person in table.people() if is_awaited(person)]
        return max([table.since_ms, *awaited])

    def prepare(self, draft: Draft) -> bool:
        return self.due_ms(draft.table) <= draft.now_ms

    def leave(self, draft: Draft, seat: int) -> None:
        """His seat stays his, and plays on without him."""
        draft.update_occupant(seat, has_left=True, starts_on_autoplay=True)

    def get_ready(self, draft: Draft, seat: int) -> None:
        """Nobody is asked."""

    def after_hand(self, draft: Draft) -> None:
        seats.close(draft, Closure.PLAYED_OUT)

    def after_redeal(self, draft: Draft) -> None:
        assert draft.table.hand
        for seat, person in draft.table.people():
            draft.update_occupant(
                seat,
                starts_on_autoplay=draft.table.hand.state.autoplay[seat],
                earlier_escapes=run_of_escapes(person),
                escapes=0,
            )

    def rules(self, table: Table) -> Rules:
        return replace(table.setup.rules, forced_landlord=table.redeals >= FORCED_AFTER_REDEALS)


def is_awaited(person: Occupant) -> bool:
    """Not connected, but not known to be absent either."""
    is_absent = person.has_left or person.has_escaped or person.is_locked
    return person.away_since_ms is not None and not is_absent


def run_of_escapes(person: Occupant) -> int:
    """After a deal. One with no escape ends the run, unless his last escape is not yet over."""
    goes_on = person.escapes or person.has_escaped or person.is_locked
    return person.earlier_escapes + person.escapes if goes_on else 0
