"""Once a second, each process repairs whatever a lost message or a dead process left undone."""

from collections.abc import Collection

from game.realtime.heartbeat import BEAT_EVERY_MS
from game.realtime.sweep import Job, SocketSweep
from game.tables.runtime import upkeep
from game.tables.runtime.hub import Hub
from game.tables.state import store
from game.tables.state.changing import Tables
from game.tables.state.snapshot import Stage
from game.tables.venues import venue_of

LEFT_TO_ITS_TIMER_MS = 300
FORGET_EVERY_MS = 30_000


class Sweep(SocketSweep[Tables]):
    _hub: Hub

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub, hub.tables)
        self._tables = hub.tables

    def start(self, jobs: Collection[Job[Tables]]) -> None:
        self._hub.spawn(self._repeat(self._sweep, BEAT_EVERY_MS))
        self._hub.spawn(self._repeat(self._refresh_balances, BEAT_EVERY_MS))
        self._hub.spawn(self._repeat(self._forget_unwatched, FORGET_EVERY_MS))
        super().start(jobs)

    async def _sweep(self) -> None:
        hub = self._hub
        shown = {table_id: audience.table.version for table_id, audience in hub.audiences.items()}
        overdue, versions = await self._worker.run(self._look, shown)
        self._is_database_down = False
        for table_id in overdue:
            hub.tick(table_id)
        for table_id, version in versions:
            hub.catch_up(table_id, version)
        for audience in [each for each in hub.audiences.values() if each.has_failed_to_report]:
            hub.report_presence(audience)

    def _look(self, shown: dict[str, int]) -> tuple[list[str], list[tuple[str, int]]]:
        self._tables.heartbeat.beat(self._tables.now_ms())
        return self._tables.overdue(LEFT_TO_ITS_TIMER_MS), store.newer_than(shown)

    async def _refresh_balances(self) -> None:
        """Show coins that relief, a reward or an operator has changed between hands."""
        shown = (audience.table for audience in self._hub.audiences.values())
        if waiting := [t for t in shown if t.stage is Stage.WAITING and venue_of(t).is_for_coins]:
            await self._for_jobs.run(upkeep.refresh_balances, self._tables, waiting)

    async def _forget_unwatched(self) -> None:
        self._tables.forget_all_but(self._hub.audiences)

    async def _after_changes_of_access(self, player_ids: Collection[int]) -> None:
        await self._worker.run(upkeep.unseat_banned, self._tables, player_ids)
