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
# With a thousand players a full collection takes half a second, and a crowd that is arriving
# makes memory grow without any garbage.
GROWTH_FOR_FULL, STEPS_BETWEEN_FULLS = 1.25, 3000
GROWTH_FOR_FULL_AT_ONCE = 3


class Collector:
    """Looks at young objects at each step, and at all only once memory has grown."""

    def __init__(self, weigh: Callable[[], int] = sys.getallocatedblocks) -> None:
        self._weigh, self._lean_weight, self._steps = weigh, weigh(), 0

    def step(self) -> None:
        gc.collect(1)
        self._steps += 1
        growth = GROWTH_FOR_FULL_AT_ONCE if self._steps < STEPS_BETWEEN_FULLS else GROWTH_FOR_FULL
        if self._steps % STEPS_PER_WEIGHING == 0 and self._weigh() > self._lean_weight * growth:
            gc.collect()
            self._lean_weight, self._steps = self._weigh(), 0


async def collect_for_ever() -> None:
    gc.collect()  # none ran during the start
    gc.freeze()  # what has been loaded stays, so no collection need look at it again
    gc.disable()
    collector = Collector()
    while True:
        await asyncio.sleep(STEP_S)
        collector.step()
