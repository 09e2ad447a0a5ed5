import random
import time
from collections.abc import Callable, Hashable

TIDY_EVERY_S = 5


class Allowance:
    """A token bucket: so much at once, and so much more each second."""

    __slots__ = ("_at_once", "_clock", "_counted_at", "_left", "_per_s")

    def __init__(
        self, at_once: float, per_s: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._at_once, self._per_s, self._clock = at_once, per_s, clock
        self._left, self._counted_at = at_once, clock()

    def spend(self, amount: float = 1) -> bool:
        """Take the amount if there is that much, and say whether there was."""
        self._catch_up()
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def wait_s(self, amount: float) -> float:
        """Say how long it will be until there is that much."""
        self._catch_up()
        return max(amount - self._left, 0) / self._per_s

    def borrow(self, amount: float) -> None:
        """Take the amount even if there is not that much."""
        self._catch_up()
        self._left -= amount

    def book(self, longest_s: float) -> float:
        """Take the next free moment, and say how far off it is. Past the longest, any late one."""
        if (wait_s := self.wait_s(1)) > longest_s:
            return random.uniform(longest_s / 2, longest_s)
        self.borrow(1)
        return wait_s

    def give(self, amount: float) -> None:
        self._left = min(self._left + amount, self._at_once)

    def is_full(self) -> bool:
        self._catch_up()
        return self._left == self._at_once

    def _catch_up(self) -> None:
        now = self._clock()
        self.give((now - self._counted_at) * self._per_s)
        self._counted_at = now


class Allowances:
    """An allowance for each visitor. Full ones are as good as new, and so are forgotten."""

    def __init__(
        self, at_once: float, per_s: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._terms, self._tidying = (at_once, per_s, clock), Allowance(1, 1 / TIDY_EVERY_S, clock)
        self._left: dict[Hashable, Allowance] = {}

    def of(self, visitor: Hashable) -> Allowance:
        if self._tidying.spend():
            self._left = {key: left for key, left in self._left.items() if not left.is_full()}
        if visitor not in self._left:
            self._left[visitor] = Allowance(*self._terms)
        return self._left[visitor]
