from typing import NamedTuple

from game import engine
from game.tables.state import timing
from game.tables.state.snapshot import Occupant, Stage, Table


class Scene(NamedTuple):
    """One viewer's table at one moment. Fragments take cards from `view`, and nowhere else."""

    table: Table
    seat: int | None
    view: engine.View | None
    now_ms: int
    viewer_id: int | None = None

    @classmethod
    def of(
        cls, table: Table, seat: int | None, now_ms: int, viewer_id: int | None = None
    ) -> "Scene":
        view = None
        if table.hand and (table.stage is Stage.PLAYING or _shows_result(table, seat)):
            view = engine.view_of(table.hand.state, seat, dealt=timing.cards_dealt(table, now_ms))
        return cls(table, seat, view, now_ms, viewer_id)

    @property
    def me(self) -> Occupant | None:
        return None if self.seat is None else self.table.seats[self.seat]

    @property
    def is_result(self) -> bool:
        return bool(self.view and self.view.settlement)

    @property
    def is_asked_to_get_ready(self) -> bool:
        is_waiting = self.table.stage is Stage.WAITING
        return is_waiting and self.me is not None and self.me.ready_since_ms is None

    def occupant(self, seat: int) -> Occupant | None:
        """Give whom a seat shows. While a result is up, that may be someone who has left."""
        if self.is_result:
            played = self.table.outcomes[seat].occupant
            seated = self.table.seats[seat]
            return seated if seated and seated.player_id == played.player_id else played
        return self.table.seats[seat]

    def identity(self, seat: int) -> Occupant:
        who = self.occupant(seat)
        assert who
        return who.identity


def _shows_result(table: Table, seat: int | None) -> bool:
    """Show a player the result until asking for the next hand; a spectator, until all have."""
    if not table.outcomes:
        return False
    if table.stage is Stage.CLOSED:
        return True
    if seat is None:
        return any(person.ready_since_ms is None for _, person in table.people())
    me = table.occupant(seat)
    is_up = me.ready_since_ms is None and not me.has_put_result_away
    return is_up and table.outcomes[seat].occupant.player_id == me.player_id
