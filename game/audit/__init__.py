"""Checks that the coins, the hands and the statistics all tell the same story."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from game.audit.checks import Check

# Hears a check's name, how many of its rows are done, and how many there are.
Progress = Callable[[str, int, int], object]
# Each subject's checks, leaving out the hands from before a time. game.wiring fills it.
AUDITS: list[Callable[[datetime | None], Iterable[Check]]] = []


def findings(since: datetime | None = None, progress: Progress = lambda *_: None) -> Iterator[str]:
    """Yield a sentence for each fault. None names a card or a seed: a hand may be running."""
    for check in (check for checks in AUDITS for check in checks(since)):
        if check.rows is None:
            yield from check.findings()
            continue
        for ids, done, total in check.rows.batches():
            yield from check.findings(ids)
            progress(check.name, done, total)
