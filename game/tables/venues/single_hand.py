from game.tables.seating import seats
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Closure, Occupant, Table
from game.tables.venues.base import Venue


class SingleHandVenue(Venue):
    """A table that the site has seated, which plays one hand and closes."""

    escape_starts_autoplay = True
    most_unanswered_redeals: int | None = None

    def due_ms(self, table: Table) -> int:
        awaited = [
            person.presence.away_since_ms or 0 for _, person in table.people() if is_awaited(person)
        ]
        return max([table.since_ms, *awaited])

    def prepare(self, draft: Draft) -> bool:
        return self.due_ms(draft.table) <= draft.now_ms

    def leave(self, draft: Draft, seat: int) -> None:
        """Keep the seat, and give it to auto-play."""
        absence = draft.table.occupant(seat).absence.left()
        draft.update_occupant(seat, absence=absence, starts_on_autoplay=True)

    def after_hand(self, draft: Draft) -> None:
        seats.close(draft, Closure.PLAYED_OUT)

    def after_redeal(self, draft: Draft) -> None:
        assert draft.table.hand
        for seat, person in draft.table.people():
            draft.update_occupant(
                seat,
                starts_on_autoplay=draft.table.hand.state.autoplay[seat],
                absence=person.absence.in_next_deal(keeps_run=True),
            )


def is_awaited(person: Occupant) -> bool:
    """Say whether the person is not connected, but not known to be absent either."""
    return (
        not (person.presence.is_connected or person.absence.has_left) and person.absence.may_escape
    )
