"""Gives each visitor a short queue of their own, and a share of the processor's time.

A page holds the interpreter's lock, so even one request after another would slow every move.
Whoever has used up their share rests before the next page, but only while others are at a table.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.conf import settings

from accounts.auth.throttle import network_of
from ddz_site.serving.visitors import bare_request
from game.realtime.allowance import Allowance
from game.realtime.turn_queue import TurnQueue
from game.tables.runtime import process

# Seconds of the processor's time: so many at once, and so many more each second.
MODEST = (0.25, 0.005)  # each visitor's, whatever the others do
COMMON = (5, 0.3)  # all that visitors take past that, so that many new guests gain little
MOST_CHARGED_S = 0.4  # for one request, so that no rest is longer than anyone would wait
FOR_A_NEWCOMER_S = 0.1  # what the strangers at an address earn when one of them logs in

AT_ONCE = 3
MOST_WAITING = 12
TIDY_EVERY_S = 5


class Terms(NamedTuple):
    time_s: tuple[float, float]
    peak_s: tuple[float, float]  # taken all at once, that time would hold up a second of moves
    most_waiting: int  # while its share lasts


FOR_ONE = Terms((0.5, 0.035), (0.08, 0.08), MOST_WAITING)
# Strangers cannot be told apart, and may be a whole club that has just come. So no peak binds them.
FOR_STRANGERS = Terms((2.5, 0.035), (3, 1), 300)


class Share:
    """One visitor's queue and time."""

    def __init__(self, terms: Terms, common: list[Allowance], clock: Callable[[], float]) -> None:
        self.queue = TurnQueue(AT_ONCE)
        self.processor = TurnQueue(1)  # the others in progress wait for the pool, or for a reader
        self._terms, self._common, self._clock = terms, common, clock
        self._modest, self._own = Allowance(*MODEST, clock), Allowance(*terms.time_s, clock)
        self._peak = Allowance(*terms.peak_s, clock)
        self._rests_until = self._spent_until = clock()

    @property
    def rest_s(self) -> float:
        return max(self._rests_until - self._clock(), 0)

    @property
    def is_backed_up(self) -> bool:
        is_spent = self._spent_until > self._clock()
        return self.queue.waiting >= (MOST_WAITING if is_spent else self._terms.most_waiting)

    @property
    def is_as_new(self) -> bool:
        return self.queue.is_empty and self._modest.is_full() and self._own.is_full()

    def charge(self, cpu_s: float) -> None:
        """Take the time from wherever it is sooner paid off, and rest until then."""
        cpu_s = min(cpu_s, MOST_CHARGED_S)
        ways = [self._modest], [self._own, *self._common]
        way = min(ways, key=lambda way: max(each.wait_s(cpu_s) for each in way))
        rest_s = max(each.wait_s(cpu_s) for each in way)
        breath_s, now = self._peak.wait_s(cpu_s), self._clock()
        for each in (*way, self._peak):
            each.borrow(cpu_s)
        self._spent_until = max(self._spent_until, now + rest_s)
        self._rests_until = max(self._rests_until, self._spent_until, now + breath_s)

    def refund(self, cpu_s: float) -> None:
        self._own.give(cpu_s)

    async def rest(self) -> None:
        while rest_s := self.rest_s:  # another request may end meanwhile, and add to it
            await asyncio.sleep(rest_s)


class Shares:
    """The shares of all who have been here lately."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._tidied_at = clock, clock()
        self._common = Allowance(*COMMON, clock)
        self._shares: dict[tuple[Hashable, ...], Share] = {}

    def of_player(self, player_id: int, *, is_to_a_table: bool) -> Share:
        """The way to the table has its own, so that browsing keeps nobody from a hand."""
        return self._share((player_id, is_to_a_table), FOR_ONE)

    def of_browser(self, scope: Any, page: str) -> Share:
        """Tell strangers apart by what they could forge. It keeps a careless one from the rest."""
        request = bare_request(scope)
        if token := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
            return self._share((address_of(scope), hash(token)), FOR_ONE, is_counted_again=True)
        make = hash(request.headers.get("User-Agent"))
        return self._share((address_of(scope), page, make), FOR_STRANGERS, is_counted_again=True)

    def of_address(self, scope: Any, page: str) -> Share:
        """Bound all strangers at an address together, for each page, whatever they forge."""
        return self._share((address_of(scope), page), FOR_STRANGERS)

    def welcome(self, scope: Any) -> None:
        """Give back what a stranger who has logged in has cost, so that a club of any size gets in.

        The throttles on log-ins and new guests bound what this can earn.
        """
        address = address_of(scope)
        for key, share in self._shares.items():
            if key[0] == address:
                share.refund(FOR_A_NEWCOMER_S)

    def _share(
        self, key: tuple[Hashable, ...], terms: Terms, *, is_counted_again: bool = False
    ) -> Share:
        self._tidy()
        if key not in self._shares:
            self._shares[key] = Share(
                terms, [] if is_counted_again else [self._common], self._clock
            )
        return self._shares[key]

    def _tidy(self) -> None:
        if self._clock() > self._tidied_at + TIDY_EVERY_S:
            self._tidied_at = self._clock()
            self._shares = {key: each for key, each in self._shares.items() if not each.is_as_new}


def are_others_playing(player_id: int | None) -> bool:
    sockets = process.hub().counted_sockets.values()
    return any(player_id is None or socket.player_id != player_id for socket in sockets)


def address_of(scope: Any) -> str:
    return network_of(scope["client"][0]) if scope.get("client") else ""
