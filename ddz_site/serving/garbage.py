"""Collects garbage little and often, since a collection stops every table.

Python goes by allocations less deallocations. In steady play those cancel, so it would wait until
all that the tables hold was young, and then take 100 ms or more.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

STEP_S = 0.1
STEPS_PER_WEIGHING = 100
GROWTH_FOR_FULL = 1.25


class Collector:
    """Looks at young objects at each step, and at all only once memory has grown."""

    def __init__(self, weigh: Callable[[], int] = sys.getallocatedblocks) -> None:
        self._weigh, self._lean_weight, self._steps = weigh, weigh(), 0

    def step(self) -> None:
        gc.collect(1)
        self._steps += 1
        is_weighed = self._steps % STEPS_PER_WEIGHING == 0
        if is_weighed and self._weigh() > self._lean_weight * GROWTH_FOR_FULL:
            gc.collect()
            self._lean_weight = self._weigh()


async def collect_for_ever() -> None:
    gc.collect()  # none ran during the start
    gc.freeze()  # what has been loaded stays, so no collection need look at it again
    gc.disable()
    collector = Collector()
    while True:
        await asyncio.sleep(STEP_S)
        collector.step()
