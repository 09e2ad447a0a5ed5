from game.tables.seating import presence, seats
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues.base import Venue


class CasualVenue(Venue):
    """A table where people come and go between hands, and each asks for the next."""

    absent_after_ms = timing.ABSENT_AFTER_MS

    def start_ms(self, table: Table) -> int | None:
        """Say when to start, once every person is ready and connected."""
        return table.since_ms if all(table.seats) else None

    def due_ms(self, table: Table) -> int | None:
        times = [self.unseat_ms(table, person) for _, person in table.people()]
        if is_everyone_set(table):
            times.append(self.start_ms(table))
        return min((time for time in times if time is not None), default=None)

    def prepare(self, draft: Draft) -> bool:
        for seat, person in draft.table.people():
            due_ms = self.unseat_ms(draft.table, person)
            if due_ms is not None and due_ms <= draft.now_ms:
                from_ms = min(due_ms - self.absent_after_ms, draft.now_ms)
                if presence.is_at_fault(draft, seat, from_ms=from_ms, to_ms=due_ms):
                    self.leave(draft, seat)
        if draft.table.stage is not Stage.WAITING or not is_everyone_set(draft.table):
            return False
        for seat in seats.called_away(draft.table):
            self.leave(draft, seat)
        start_ms = self.start_ms(draft.table) if draft.table.people() else None
        return start_ms is not None and start_ms <= draft.now_ms

    def leave(self, draft: Draft, seat: int) -> None:
        seats.unseat(draft, seat)

    def may_walk_away(self, table: Table) -> bool:
        return table.running_hand is None

    def after_hand(self, draft: Draft) -> None:
        for seat, _ in draft.table.people():
            draft.update_occupant(seat, ready_since_ms=None)
        self._unseat_leavers(draft)

    def after_redeal(self, draft: Draft) -> None:
        self._unseat_leavers(draft)

    def _unseat_leavers(self, draft: Draft) -> None:
        called_away = seats.called_away(draft.table)
        for seat, person in draft.table.people():
            if person.absence.is_shut_out or seat in called_away:
                self.leave(draft, seat)

    def unseat_ms(self, table: Table, person: Occupant) -> int | None:
        times = [timing.absence_due_ms(person, self.absent_after_ms)]
        if person.ready_since_ms is None:
            times.append(timing.idle_due_ms(table, person))
        return min((time for time in times if time is not None), default=None)


def is_everyone_set(table: Table) -> bool:
    return all(
        person.ready_since_ms is not None and person.presence.is_connected
        for _, person in table.people()
    )
