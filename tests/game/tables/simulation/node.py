"""A simulated process: the real hub and sweep, with only time, threads and sockets swapped."""

from functools import partial
from random import Random

from django.db import OperationalError

from game import slugs
from game.realtime.models import OpenSocket
from game.realtime.workers import OUTAGE
from game.tables.jobs import JOBS
from game.tables.play import deadlines
from game.tables.runtime.hub import Hub
from game.tables.runtime.sweep import Sweep
from game.tables.state.changing import Tables
from tests.game.tables.simulation.loop import Loop

LARGEST_SKEW_MS = 150


class Crash(BaseException):
    """Like SIGKILL, it gets past every `except Exception`."""


class Socket:
    """What the hub has in place of a consumer."""

    def __init__(self, node, person, table_id):
        self.node, self.person, self.table_id = node, person, table_id
        self.player_id, process_id = person.player.pk, node.tables.heartbeat.process_id
        self.socket = OpenSocket(slugs.new_slug(), process_id, str(self.player_id), True, 0)
        self.is_closed = False

    async def open(self):
        try:
            table = await self.node.hub.open(self.table_id, self.player_id)
        except OUTAGE:
            self.person.lose_socket(self)
        else:
            if not self.is_closed:
                self.node.hub.counted_sockets[self.socket.id] = self
                self.node.hub.join(self, table)

    async def show(self, table):
        self.node.sim.witness(table)
        self.node.sim.later(20, self.person.see, self, table)

    async def dismiss(self, code=None):
        self.is_closed = True
        self.node.hub.counted_sockets.pop(self.socket.id, None)
        self.node.hub.leave(self, self.table_id)
        self.person.lose_socket(self)


class Node:
    def __init__(self, sim):
        skew_ms = sim.random.randint(-LARGEST_SKEW_MS, LARGEST_SKEW_MS)
        self.sim, self.loop, self.hub = sim, Loop(self), None
        self.tables = Tables(
            deadlines.outlook_of, lambda: sim.now_ms + skew_ms, Random(sim.random.random())
        )
        self.is_alive, self.frozen_until_ms, self.cut_off_until_ms = True, 0, 0
        self.trap = None  # the fault that its next write meets
        self.spawn(self._start)

    @property
    def is_frozen(self):
        return self.sim.now_ms < self.frozen_until_ms

    @property
    def is_cut_off(self):
        return self.sim.now_ms < max(self.cut_off_until_ms, self.sim.database_down_until_ms)

    def later(self, ms, job, *arguments):
        self.sim.later(ms, self._run, partial(job, *arguments))

    def spawn(self, work, *arguments, after_ms=0):
        async def run():
            try:
                await work(*arguments)
            except Exception as fault:
                self.sim.faults.append(fault)

        self.later(after_ms, lambda: self.loop.create_task(run()))

    def die(self):
        self.is_alive = False
        for person in self.sim.people:
            if person.node is self:
                person.lose_socket(person.socket)

    def spring(self, moment):
        if self.trap == moment:
            self.trap = None
            self.sim.tally[moment] += 1
            raise OperationalError if moment == "lost acknowledgement" else Crash

    async def _start(self):
        self.hub = Hub(self.tables, self.sim.layer)
        self.tables.publish = partial(self._committed, self.tables.publish)
        Sweep(self.hub).start(JOBS)

    def _committed(self, publish, table, due_ms):
        self.sim.witness(table)
        self.spring("crash after commit")
        self.spring("lost acknowledgement")
        publish(table, due_ms)

    def _run(self, job):
        if self.is_alive and self.is_frozen:
            self.sim.later(self.frozen_until_ms - self.sim.now_ms, self._run, job)
        elif self.is_alive:
            self.sim.at_work = self
            try:
                job()
            except Crash:
                self.die()
            finally:
                self.sim.at_work = None
