"""A seat's view in, an action out. Importing this loads neither NumPy nor any weights."""

import os

from game.bots.levels import Level, decide

__all__ = ["Level", "decide"]

# NumPy reads this when it loads. Master's matrices are so small that threads only burn CPU.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
