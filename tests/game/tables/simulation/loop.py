"""An event loop and a channel layer that run on the simulation's clock."""

import asyncio
from collections import defaultdict


class Loop(asyncio.BaseEventLoop):
    """One process's. It has no thread and no selector: the simulation calls each of its steps."""

    def __init__(self, node):
        super().__init__()
        self._node = node

    def time(self):
        return self._node.sim.now_ms / 1000

    def call_soon(self, callback, *arguments, context=None):
        handle = asyncio.Handle(callback, arguments, self, context)
        self._node.later(0, self._step, handle)
        return handle

    call_soon_threadsafe = call_soon

    def call_at(self, when, callback, *arguments, context=None):
        handle = asyncio.TimerHandle(when, callback, arguments, self, context)
        self._node.later(round(when * 1000) - self._node.sim.now_ms, self._step, handle)
        return handle

    def run_in_executor(self, executor, job, *arguments):
        """A thread's job runs whole, a moment later, with no loop running: as in a thread."""

        def work():
            try:
                future.set_result(job(*arguments))
            except Exception as fault:
                future.set_exception(fault)

        future = self.create_future()
        self._node.later(self._node.sim.random.randint(0, 3), work)
        return future

    def call_exception_handler(self, context):
        if self._node.is_alive:  # a killed process leaves its tasks half done
            self._node.sim.faults.append(context)

    def _step(self, handle):
        if not handle.cancelled():
            asyncio._set_running_loop(self)
            try:
                handle._run()
            finally:
                asyncio._set_running_loop(None)


class Layer:
    """Redis, which delays hints and loses some."""

    def __init__(self, sim):
        self._sim, self._queues = sim, defaultdict(asyncio.Queue)

    async def send(self, channel, message):
        if self._sim.hint_arrives():
            self._sim.later(
                self._sim.random.randint(1, 80), self._queues[channel].put_nowait, message
            )

    async def receive(self, channel):
        return await self._queues[channel].get()
