"""Paces the answers that need no turn: static files and refusals.

Each costs the event loop a good part of a move, and a client that asks again as soon as it is
answered would keep the loop busy. Holding the answer back is all that slows such a client.
"""

import time
from collections import Counter
from collections.abc import Callable

from game.realtime.allowance import Allowance, Allowances

REFUSALS = (150, 25)  # of all visitors: so many at once, and so many more each second
FILES = (500, 50)  # of one address, besides those that its pages have earned
FILES_OF_A_PAGE = 60
PEAK = (12, 60)  # of both together, since 150 in one go would hold up the moves
LONGEST_PAUSE_S = 20
TIDY_EVERY_S = 30


class QuickAnswers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._tidied_at = clock, clock()
        self._refusals = Allowance(*REFUSALS, clock)
        self._peak = Allowance(*PEAK, clock)
        self._files = Allowances(*FILES, clock)
        self._earned = Counter[str]()

    def pause_before_a_refusal_s(self) -> float:
        return self._book(self._refusals)

    def note_a_page(self, address: str) -> None:
        """Let a page's files follow it at once, so that a club of any size never waits for them."""
        self._tidy()
        self._earned[address] += FILES_OF_A_PAGE

    def pause_before_a_file_s(self, address: str) -> float:
        self._tidy()
        if self._earned[address]:
            self._earned[address] -= 1
            return 0
        return self._book(self._files.of(address))

    def _book(self, allowance: Allowance) -> float:
        return allowance.book(LONGEST_PAUSE_S) or self._peak.book(LONGEST_PAUSE_S)

    def _tidy(self) -> None:
        if self._clock() > self._tidied_at + TIDY_EVERY_S:
            self._tidied_at = self._clock()
            self._earned = +Counter({key: count // 2 for key, count in self._earned.items()})
