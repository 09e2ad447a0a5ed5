"""Collects garbage little and often, since a collection stops every table.

Python goes by allocations less deallocations. In steady play those cancel, so it would wait until
all that the tables hold was young, and then take 100 ms or more.
"""

import asyncio
import gc
import sys

YOUNG_EVERY_S = 0.1
YOUNG_PER_WEIGHING = 100
GROWTH_FOR_FULL = 1.25


async def collect_for_ever() -> None:
    gc.freeze()  # what has been loaded stays, so no collection need look at it again
    gc.disable()
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(YOUNG_PER_WEIGHING):
            await asyncio.sleep(YOUNG_EVERY_S)
            gc.collect(1)
        if sys.getallocatedblocks() > blocks * GROWTH_FOR_FULL:
            gc.collect()
            blocks = sys.getallocatedblocks()
