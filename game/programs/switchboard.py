"""One process's round of its programs' sockets. It runs only while there are any.

As with a page's topics, nothing announces a change: the round reads the database once for all.
"""

import asyncio
import logging
from collections.abc import Mapping
from functools import cache
from typing import Protocol

from game.programs import access, venue
from game.realtime.workers import OUTAGE
from game.tables.runtime.hub import Hub

logger = logging.getLogger(__name__)
ROUND_S = 0.5


class Line(Protocol):
    program_id: int

    def follow(self, order: access.Order) -> None: ...


class Switchboard:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._lines: dict[str, Line] = {}  # by socket's id
        self._closed: set[str] = set()  # and not yet stored as offline
        self._is_running = False

    def add(self, socket_id: str, line: Line) -> None:
        self._lines[socket_id] = line
        self._run()

    def remove(self, socket_id: str) -> None:
        self._lines.pop(socket_id, None)
        self._closed.add(socket_id)
        self._run()

    def _run(self) -> None:
        if not self._is_running:
            self._is_running = True
            self._hub.spawn(self._go_round())

    async def _go_round(self) -> None:
        while (self._lines or self._closed) and not self._hub.is_stopping:
            sockets = {socket_id: line.program_id for socket_id, line in self._lines.items()}
            try:
                if closed := list(self._closed):  # on the thread that lets them in, so after that
                    await self._hub.for_newcomers.run(access.go_offline, closed)
                orders = await self._hub.for_timers.run(self._look, sockets)
            except OUTAGE:
                pass  # the sweep reports it, once
            except Exception:
                logger.exception("the round of programs failed")
            else:
                self._closed.difference_update(closed)
                for socket_id, line in list(self._lines.items()):
                    if order := orders.get(socket_id):
                        line.follow(order)
            await asyncio.sleep(ROUND_S)
        self._is_running = False

    def _look(self, sockets: Mapping[str, int]) -> dict[str, access.Order]:
        tables, strain = self._hub.tables, self._hub.strain
        if not (strain.is_behind or strain.is_full):
            venue.start_a_rated_hand(tables)
        return access.orders_for(sockets, tables.now())


switchboard_of = cache(Switchboard)
