"""The one way to change a table: `Tables.change` locks it, runs an edit and stores the result."""

import logging
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import partial
from random import Random, SystemRandom
from typing import Any

from django.db import connection, transaction
from msgspec.structs import replace

from accounts.club import maintenance
from game import slugs
from game.realtime import clock, workers
from game.realtime.attendance import Attendance
from game.realtime.heartbeat import Heartbeat
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.snapshot import Occupant, Stage, Table

logger = logging.getLogger(__name__)

# An edit always gets the latest table, locked, inside a transaction, so it may write other rows
# too. If it raises, nothing is stored. It may be undone and run again, and it must be quick: on
# SQLite every other table waits.
Edit = Callable[["Draft"], object]


class Draft:
    """The next version of a table, while an edit works on it."""

    def __init__(self, tables: "Tables", table: Table) -> None:
        self.tables = tables
        self.table = table
        self.now_ms = tables.now_ms()
        self.is_rearranged = False  # whether more than its hand has changed
        self.actions: list[store.NumberedAction] = []
        self.not_before_ms = 0  # puts off whatever is due

    @property
    def now(self) -> datetime:
        return clock.as_datetime(self.now_ms)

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


class Tables:
    """Reads and changes tables for one process. No process owns a table."""

    def __init__(
        self,
        outlook_of: Callable[[Table], store.Outlook],
        now_ms: Callable[[], int] = clock.now_ms,
        random: Random | None = None,
    ) -> None:
        self.now_ms = now_ms
        self.random = random or SystemRandom()
        self.heartbeat = Heartbeat(slugs.new_slug())
        self.attendance = Attendance(self.heartbeat.process_id)
        # Hears each table once it is committed, and when it is next due. A hub puts itself here.
        self.publish: Callable[[Table, int | None], None] = lambda table, due_ms: None
        self._outlook_of = outlook_of
        self._remembered: dict[str, Table] = {}  # so that a read need not decode or replay
        self._memory_lock = threading.Lock()
        self._sqlite_turn = threading.RLock()

    def now(self) -> datetime:
        return clock.as_datetime(self.now_ms())

    def read(self, table_id: str) -> Table:
        """Load the table as the database has it. May raise NoSuchTable or Damaged."""
        table = store.load(table_id, self._remembered.get(table_id))
        transaction.on_commit(partial(self._remember, table))
        return table

    def new_seed(self) -> str:
        return self.random.randbytes(32).hex()

    def create(self, table: Table) -> None:
        """Open a table of any venue. Raises a Refusal during maintenance."""
        if maintenance.is_on():
            raise maintenance.Closed
        table = replace(table, next_seed=self.new_seed())
        outlook = self._outlook_of(table)
        store.insert(table, outlook)
        transaction.on_commit(partial(self._announce, table, outlook.due_ms))

    def change(self, table_id: str, edit: Edit) -> Table:
        """Run `edit` on the latest table, and return the table as it then is."""
        with self.transaction():
            return self._edit(table_id, edit)

    def change_together(self, edits: Sequence[tuple[str, Edit]]) -> list[Table | Exception]:
        """Run edits in one commit. One that raises is undone alone, and gives its exception."""
        try:
            with self.transaction():  # few do raise, so first without a savepoint each
                return [self._edit(*each) for each in edits]
        except workers.OUTAGE:
            raise
        except Exception as fault:
            if len(edits) == 1:
                return [fault]
        with self.transaction():
            return [self._attempt(*each) for each in edits]

    def change_each(self, edits: Iterable[tuple[str, Edit]]) -> None:
        """Run edits one after another. A table that raises is logged and skipped."""
        for table_id, edit in edits:
            if isinstance(fault := self._attempt(table_id, edit), Exception):
                logger.error("table %s failed, and is skipped", table_id, exc_info=fault)

    def change_open(self, edit: Edit, **filters: object) -> None:
        """Run `edit` on each open table whose row matches, as `change_each` does."""
        rows = TableRow.objects.filter(closed_ms=None, **filters)
        self.change_each((pk, edit) for pk in rows.values_list("pk", flat=True))

    def save(self, draft: Draft) -> Table:
        """Store the draft of a table that the caller has locked."""
        table = replace(draft.table, version=draft.table.version + 1)
        due_ms, is_gathering = self._outlook_of(table)
        due_ms = None if due_ms is None else max(due_ms, draft.not_before_ms)
        outlook = store.Outlook(due_ms, is_gathering)
        store.save(table, draft.actions, outlook, draft.now_ms, draft.is_rearranged)
        transaction.on_commit(partial(self._announce, table, due_ms))
        return table

    def overdue(self, by_ms: int = 0, limit: int = 500) -> list[str]:
        late = TableRow.objects.filter(due_ms__lte=self.now_ms() - by_ms).order_by("due_ms")
        return list(late.values_list("pk", flat=True)[:limit])

    def put_off(self, table_id: str, by_ms: int) -> None:
        """Delay a table that fails, so that it cannot crowd out the others."""
        due = TableRow.objects.filter(pk=table_id, due_ms__isnull=False)
        due.update(due_ms=self.now_ms() + by_ms)

    def forget_all_but(self, table_ids: Collection[str]) -> None:
        with self._memory_lock:
            self._remembered = {k: v for k, v in self._remembered.items() if k in table_ids}

    def _edit(self, table_id: str, edit: Edit) -> Table:
        latest = store.load(table_id, self._remembered.get(table_id), lock=True)
        draft = Draft(self, latest)
        edit(draft)
        if draft.table is not latest or draft.not_before_ms:
            return self.save(draft)
        transaction.on_commit(partial(self._remember, latest))
        return latest

    def _attempt(self, table_id: str, edit: Edit) -> Table | Exception:
        try:
            return self.change(table_id, edit)
        except workers.OUTAGE:
            raise
        except Exception as fault:
            return fault

    def _announce(self, table: Table, due_ms: int | None) -> None:
        self._remember(table)
        self.publish(table, due_ms)

    def _remember(self, table: Table) -> None:
        with self._memory_lock:
            known = self._remembered.get(table.id)
            if known is None or known.version < table.version:
                self._remembered[table.id] = table

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # SQLite waits for its write lock by sleeping in steps. Threads queue far better than that.
        must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
        with self._sqlite_turn if must_queue else nullcontext(), transaction.atomic():
            yield
