"""Moves that wait for SQLite's one writer share its next commit, and so one sync to disk."""

import asyncio

from game.tables.runtime.workers import Workers
from game.tables.state.changing import Tables
from game.tables.state.draft import Edit
from game.tables.state.snapshot import Table


class GroupCommit:
    """No move waits for company: a group is whatever came while the last was being written."""

    def __init__(self, tables: Tables, writer: Workers) -> None:
        self._tables, self._writer = tables, writer
        self._waiting: list[tuple[str, Edit]] = []
        self._next: asyncio.Task[list[Table | None]] | None = None
        self._turn = asyncio.Lock()

    async def change(self, table_id: str, edit: Edit) -> Table:
        place = len(self._waiting)
        self._waiting.append((table_id, edit))
        self._next = self._next or asyncio.create_task(self._write())
        changed = await asyncio.shield(self._next)
        return changed[place] or await self._writer.run(self._tables.change_locked, table_id, edit)

    async def _write(self) -> list[Table | None]:
        async with self._turn:
            group, self._waiting, self._next = self._waiting, [], None
            return await self._writer.run(self._tables.try_together, group)
