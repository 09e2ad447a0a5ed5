from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from game import engine
from game.tables.state.heartbeat import Health
from game.tables.state.snapshot import Occupant, Stage, Table

Edit = Callable[["Draft"], object]


class Site(Protocol):
    """What an edit may use of the process that runs it."""

    health: Health
    random: Random

    def change(self, table_id: str, edit: Edit) -> Table: ...


class NeedsLock(Exception):
    """Has the edit run again, on the latest table, with its row locked."""


class Draft:
    """The next version of a table, while an edit works on it.

    An edit may first be tried on a remembered table, with no lock and no transaction. It calls
    `need_lock` before it writes anything else to the database.
    """

    def __init__(self, site: Site, table: Table, now_ms: int, *, is_locked: bool) -> None:
        self.site = site
        self.table = table
        self.now_ms = now_ms
        self.is_locked = is_locked
        self.is_rearranged = False
        self.actions: list[tuple[int, int, engine.Action]] = []
        self.not_before_ms = 0  # puts off whatever is due

    def need_lock(self) -> None:
        if not self.is_locked:
            raise NeedsLock

    def update(self, **changes: Any) -> None:
        if any(getattr(self.table, name) != value for name, value in changes.items()):
            self.table = replace(self.table, **changes)
            self.is_rearranged = True

    def enter(self, stage: Stage, **changes: Any) -> None:
        self.update(stage=stage, since_ms=self.now_ms, **changes)

    def put(self, seat: int, occupant: Occupant | None) -> None:
        seats = self.table.seats
        self.update(seats=(*seats[:seat], occupant, *seats[seat + 1 :]))

    def update_occupant(self, seat: int, **changes: Any) -> None:
        self.put(seat, replace(self.table.occupant(seat), **changes))

    def add_action(self, action: engine.Action) -> engine.State:
        """May raise IllegalAction. The clock restarts only if a new question opens."""
        hand = self.table.running_hand
        assert hand
        state = engine.apply(hand.state, action)
        is_new_question = state.question != hand.state.question
        self.actions.append((hand.id, hand.action_count, action))
        hand = replace(
            hand,
            state=state,
            action_count=hand.action_count + 1,
            asked_ms=max(self.now_ms, hand.asked_ms) if is_new_question else hand.asked_ms,
        )
        self.table = replace(self.table, hand=hand)
        return state
