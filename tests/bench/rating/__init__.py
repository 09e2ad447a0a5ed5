"""Shows by simulation what par and the rating are worth. docs/ranked.md has the figures."""

import game.bots  # noqa: F401  (before NumPy, which it keeps to one thread)
