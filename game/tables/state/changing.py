"""Every change to a table goes through `Tables.change`. No process owns a table."""

import logging
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from random import Random, SystemRandom

from django.db import connection, transaction
from msgspec.structs import replace

from game import slugs
from game.tables.models import TableRow
from game.tables.play import deadlines
from game.tables.state import clock, store
from game.tables.state.draft import Draft, Edit
from game.tables.state.heartbeat import Health
from game.tables.state.snapshot import Table
from game.tables.venues import kind_of

logger = logging.getLogger(__name__)
LONGEST_TRY_MS = 1000
Publish = Callable[[Table, int | None], None]


class Tables:
    """One process's way to the tables. `publish` hears each committed table and when it is due."""

    def __init__(
        self, now_ms: Callable[[], int] = clock.now_ms, random: Random | None = None
    ) -> None:
        self.now_ms = now_ms
        self.random = random or SystemRandom()
        self.health = Health(slugs.new_slug())
        self.publish: Publish = lambda table, due_ms: None
        self._remembered: dict[str, Table] = {}
        self._memory_lock = threading.Lock()
        self._sqlite_turn = threading.RLock()

    def read(self, table_id: str) -> Table:
        """The table as the database has it. May raise NoSuchTable."""
        table = store.load(table_id, self._remembered.get(table_id))
        transaction.on_commit(partial(self._remember, table))
        return table

    def create(self, table: Table) -> None:
        due_ms = deadlines.due_ms(table)
        store.insert(table, due_ms=due_ms, is_gathering=kind_of(table).is_gathering(table))
        transaction.on_commit(partial(self._announce, table, due_ms))

    def change(self, table_id: str, edit: Edit) -> Table:
        """Run `edit` on the latest table, and return the table as it then is."""
        [changed] = [None] if connection.in_atomic_block else self.try_together([(table_id, edit)])
        return changed or self.change_locked(table_id, edit)

    def try_together(self, edits: Sequence[tuple[str, Edit]]) -> list[Table | None]:
        """Commit the edits that need no lock, together. Each None is left to `change_locked`.

        The usual move is judged on the remembered table, and its write fails if that was stale.
        """
        started_ms = self.now_ms()
        drafts = [self._try_from_memory(table_id, edit, started_ms) for table_id, edit in edits]
        changed: list[Table | None] = [None] * len(edits)
        if not any(drafts):
            return changed
        try:
            with self._turn_to_write(), transaction.atomic():
                for place, draft in enumerate(drafts):
                    with suppress(store.Overtaken):
                        changed[place] = self.save(draft) if draft else None
                # A long wait for the lock must not come off the next player's clock.
                if self.now_ms() - started_ms > LONGEST_TRY_MS:
                    raise store.Overtaken
        except store.OUTAGE:
            raise
        except Exception:  # each is tried again alone, so that only a damaged table fails
            return [None] * len(edits)
        return changed

    def change_locked(self, table_id: str, edit: Edit) -> Table:
        with self._turn_to_write(), transaction.atomic():
            latest = store.load(table_id, self._remembered.get(table_id), lock=True)
            draft = Draft(self, latest, self.now_ms(), is_locked=True)
            edit(draft)
            if draft.table is not latest or draft.not_before_ms:
                return self.save(draft)
            transaction.on_commit(partial(self._remember, latest))
            return latest

    def change_each(self, edits: Iterable[tuple[str, Edit]]) -> None:
        """A table that raises is logged, and does not keep the rest from their edits."""
        for table_id, edit in edits:
            try:
                self.change(table_id, edit)
            except store.OUTAGE:
                raise
            except Exception:
                logger.exception("table %s failed, and is skipped", table_id)

    def tick(self, table_id: str) -> Table:
        return self.change(table_id, deadlines.Tick())

    def overdue(self, by_ms: int = 0, limit: int = 500) -> list[str]:
        late = TableRow.objects.filter(due_ms__lte=self.now_ms() - by_ms).order_by("due_ms")
        return list(late.values_list("pk", flat=True)[:limit])

    def put_off(self, table_id: str, by_ms: int) -> None:
        """For a table that fails, so that it cannot crowd out the others."""
        due = TableRow.objects.filter(pk=table_id, due_ms__isnull=False)
        due.update(due_ms=self.now_ms() + by_ms)

    def forget_all_but(self, table_ids: Collection[str]) -> None:
        with self._memory_lock:
            self._remembered = {k: v for k, v in self._remembered.items() if k in table_ids}

    def save(self, draft: Draft) -> Table:
        """In the caller's transaction. May raise Overtaken."""
        table = replace(draft.table, version=draft.table.version + 1)
        due_ms = deadlines.due_ms(table)
        due_ms = None if due_ms is None else max(due_ms, draft.not_before_ms)
        is_gathering = kind_of(table).is_gathering(table) if draft.is_rearranged else None
        store.save(
            table, draft.actions, now_ms=draft.now_ms, due_ms=due_ms, is_gathering=is_gathering
        )
        transaction.on_commit(partial(self._announce, table, due_ms))
        return table

    def _try_from_memory(self, table_id: str, edit: Edit, now_ms: int) -> Draft | None:
        if known := self._remembered.get(table_id):
            draft = Draft(self, known, now_ms, is_locked=False)
            with suppress(Exception):  # only the latest table can refuse, or fail, for certain
                edit(draft)
                return None if draft.table is known else draft
        return None

    def _announce(self, table: Table, due_ms: int | None) -> None:
        self._remember(table)
        self.publish(table, due_ms)

    def _remember(self, table: Table) -> None:
        with self._memory_lock:
            known = self._remembered.get(table.id)
            if known is None or known.version < table.version:
                self._remembered[table.id] = table

    def _turn_to_write(self) -> AbstractContextManager[object]:
        """SQLite's own wait for its lock sleeps in steps; threads queue far better than that."""
        is_first = connection.vendor == "sqlite" and not connection.in_atomic_block
        return self._sqlite_turn if is_first else nullcontext()


tables = Tables()  # this process's
