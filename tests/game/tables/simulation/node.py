"""A simulated process: the real service, under a model of the hub and the sweep."""

from collections import defaultdict
from contextlib import suppress

from django.db import OperationalError

from game.tables.models import TableRow
from game.tables.runtime import upkeep
from game.tables.runtime.sweep import LEFT_TO_ITS_TIMER_MS
from game.tables.seating import presence
from game.tables.state.heartbeat import BEAT_EVERY_MS, DEAD_AFTER_MS
from game.tables.state.snapshot import Stage
from tests.game.tables.world import Server

LARGEST_SKEW_MS = 150


class Crash(BaseException):
    """Like SIGKILL, it gets past every `except Exception`."""


class Node(Server):
    def __init__(self, sim):
        self.sim, self._skew_ms = sim, sim.random.randint(-LARGEST_SKEW_MS, LARGEST_SKEW_MS)
        super().__init__(lambda: sim.now_ms + self._skew_ms, sim.random.random())
        self.tables.publish = self._published
        self.is_alive, self.frozen_until_ms, self.cut_off_until_ms = True, 0, 0
        self.trap = None  # the fault that its next write meets
        self._sockets = defaultdict(list)
        self._shown, self._timers = {}, {}
        self.later(sim.random.randrange(BEAT_EVERY_MS), self._sweep, on_failure=self._sweep_again)

    @property
    def is_frozen(self):
        return self.sim.now_ms < self.frozen_until_ms

    def later(self, ms, job, *arguments, on_failure=None):
        self.sim.later(ms, self._run, lambda: job(*arguments), on_failure or (lambda: None))

    def die(self):
        self.is_alive = False
        for sockets in self._sockets.values():
            for person in sockets:
                person.lose_socket(self)

    def open_socket(self, person, table_id):
        self._sockets[table_id].append(person)
        self._shown.pop(table_id, None)
        self.deliver(self.connect(person.player.pk, table_id))

    def close_socket(self, person, table_id):
        """This needs no database, so only a freeze delays it."""
        if self.is_frozen:
            self.sim.later(
                self.frozen_until_ms - self.sim.now_ms, self.close_socket, person, table_id
            )
        elif person in (sockets := self._sockets[table_id]):
            sockets.remove(person)
            self.viewers[table_id] = {each.player.pk for each in sockets}
            self.later(1, self._report, table_id)

    def deliver(self, table):
        self.sim.witness(table)
        shown = self._shown.get(table.id)
        if table.id in self._sockets and (shown is None or shown.version < table.version):
            self._shown[table.id] = table
            for person in self._sockets[table.id]:
                self.sim.later(20, person.see, self, table)
            if self._is_misreported(table):
                self.later(1, self._report, table.id)

    def spring(self, moment):
        if self.trap == moment:
            self.trap = None
            self.sim.tally[moment] += 1
            raise OperationalError if moment == "lost acknowledgement" else Crash

    def _run(self, job, on_failure):
        if self.is_alive and self.is_frozen:
            self.sim.later(self.frozen_until_ms - self.sim.now_ms, self._run, job, on_failure)
        elif not self.is_alive:
            on_failure()
        elif self.sim.now_ms < max(self.cut_off_until_ms, self.sim.database_down_until_ms):
            self.tables.health.note_failure()
            on_failure()
        else:
            self.sim.at_work = self
            try:
                with suppress(OperationalError):
                    job()
                    return
                job()  # as the workers do
            except Crash:
                self.die()
                on_failure()

    def _published(self, table, due_ms):
        self.sim.witness(table)
        self.spring("crash after commit")
        self.spring("lost acknowledgement")
        self.deliver(table)
        for other in self.sim.nodes:
            if other is not self and other.id in table.links and self.sim.hint_arrives():
                other.later(self.sim.random.randint(1, 80), other.catch_up, table.id, table.version)
        self._timers[table.id] = table.version
        if due_ms is not None:
            self.later(due_ms + 1 - self.tables.now_ms(), self._wake, table.id, table.version)

    def catch_up(self, table_id, version):
        if table_id not in self._shown or self._shown[table_id].version < version:
            self.deliver(self.tables.read(table_id))

    def _wake(self, table_id, version):
        if self._timers[table_id] == version:
            self.deliver(self.tables.tick(table_id))

    def _is_misreported(self, table):
        link = presence.link_for(table, self.viewers[table.id])
        return table.stage is not Stage.CLOSED and table.links.get(self.id) != link

    def _report(self, table_id):
        if table_id not in self._shown or self._is_misreported(self._shown[table_id]):
            self.deliver(self.report(table_id))
        if not self._sockets.get(table_id):
            self._sockets.pop(table_id, None)
            self._shown.pop(table_id, None)

    def _let_go(self):
        for table_id, sockets in list(self._sockets.items()):
            for person in list(sockets):
                self.close_socket(person, table_id)
                person.lose_socket(self)

    def _sweep_again(self):
        if self.is_alive:
            if self.tables.now_ms() - self.tables.health.last_beat_ms > DEAD_AFTER_MS:
                self._let_go()
            self.later(BEAT_EVERY_MS, self._sweep, on_failure=self._sweep_again)

    def _sweep(self):
        self.beat()
        for table_id in self.tables.overdue(LEFT_TO_ITS_TIMER_MS):
            self.deliver(self.tables.tick(table_id))
        watched = TableRow.objects.filter(pk__in=list(self._sockets)).order_by("pk")
        for table_id, version in watched.values_list("pk", "version"):
            self.catch_up(table_id, version)
            self._report(table_id)
        upkeep.bury_dead_processes(self.tables)
        if self.sim.random.random() < 0.2:
            upkeep.review_waiting_tables(self.tables)
        if self.sim.random.random() < 0.03:
            self.tables.forget_all_but(())
        self._sweep_again()
