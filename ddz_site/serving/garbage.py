"""Collects garbage little and often, since a collection stops every table.

Python goes by allocations less deallocations. In steady play those cancel, so it would wait until
all that the tables hold was young, and then take 100 ms or more.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

from game.realtime.hub import SocketHub

STEP_S = 0.1
STEPS_PER_AGEING, STEPS_PER_WEIGHING = 10, 100
MOST_SURVIVORS = 8000  # objects, which take a few milliseconds to look at
# A full collection takes a tenth of a millisecond for each open socket, and frees little
# but what slow pages have left. An open socket and its table hold 400 blocks.
GROWTH = 1.25
FEW_SOCKETS, BLOCKS_ALLOWED_A_SOCKET = 400, 1200


class Collector:
    """Looks at young objects at each step, and at all of them once memory has grown.

    With a crowd connected it waits for a quiet moment, unless the garbage outweighs the crowd.
    """

    def __init__(
        self, count_sockets: Callable[[], int], weigh: Callable[[], int] = sys.getallocatedblocks
    ) -> None:
        self._count_sockets, self._weigh = count_sockets, weigh
        self._lean_weight, self._steps, self._survivors = weigh(), 0, 0

    def step(self) -> None:
        self._steps += 1
        self._survivors += gc.get_count()[0] - gc.collect(0)
        # Seldom, since a page that is being made just then leaves its cycles among the old.
        if self._survivors > MOST_SURVIVORS or self._steps % STEPS_PER_AGEING == 0:
            self._survivors = 0
            gc.collect(1)
        if self._steps % STEPS_PER_WEIGHING:
            return
        sockets = self._count_sockets()
        for_the_crowd = sockets * BLOCKS_ALLOWED_A_SOCKET if sockets > FEW_SOCKETS else 0
        if self._weigh() > self._lean_weight * GROWTH + for_the_crowd:
            gc.collect()
            self._lean_weight = self._weigh()


async def collect_for_ever() -> None:
    gc.collect()  # none ran during the start
    gc.freeze()  # what has been loaded stays, so no collection need look at it again
    gc.disable()
    collector = Collector(lambda: len(SocketHub.running.sockets()))
    while True:
        await asyncio.sleep(STEP_S)
        collector.step()
