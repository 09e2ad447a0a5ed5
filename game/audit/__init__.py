"""Checks that the coins, the hands and the statistics all tell the same story."""

from collections.abc import Callable, Iterator
from datetime import datetime

from game.audit import plan

# Hears a check's name, how many of its rows are done, and how many there are.
Progress = Callable[[str, int, int], object]


def findings(since: datetime | None = None, progress: Progress = lambda *_: None) -> Iterator[str]:
    """A sentence for each fault. None names a card or a seed, since a hand may be running."""
    for check in plan.checks(since):
        for ids, done, total in check.rows.batches():
            yield from check.examine(ids)
            progress(check.name, done, total)
    for examine in plan.WHOLE_SITE:
        yield from examine()
