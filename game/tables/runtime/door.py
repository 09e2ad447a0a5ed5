"""Lets sockets into this process, no faster than the tables can bear, and keeps their list."""

import asyncio
from typing import Protocol

from game import slugs
from game.tables.models import OpenSocket
from game.tables.runtime import census, close_codes, metrics
from game.tables.runtime.allowance import Allowance
from game.tables.runtime.workers import Workers
from game.tables.state.changing import Tables

ENTERING_AT_ONCE = 2  # so that a move never waits behind a whole storm of reconnections
ACCOUNT_OPENINGS = (40, 2)  # at once, and then each second
ADDRESS_OPENINGS = (200, 10)


class Entrant(Protocol):
    async def dismiss(self, code: int) -> None: ...


class Door:
    def __init__(self, tables: Tables) -> None:
        self.turn = asyncio.Semaphore(ENTERING_AT_ONCE)
        self._tables = tables
        self._openings: dict[str, Allowance] = {}
        self._inside: dict[str, Entrant] = {}
        self._opened: dict[str, OpenSocket] = {}  # since the last census
        self._closed: set[str] = set()
        metrics.SOCKETS.set_function(lambda: len(self._inside))

    def may_open(self, visitor: str) -> bool:
        if visitor not in self._openings:
            rate = ACCOUNT_OPENINGS if visitor.isdigit() else ADDRESS_OPENINGS
            self._openings[visitor] = Allowance(*rate)
        return self._openings[visitor].spend()

    def enter(self, entrant: Entrant, visitor: str, *, is_seated: bool) -> str:
        """Returns the id to leave by."""
        socket = OpenSocket(
            id=slugs.new_slug(),
            process_id=self._tables.health.process_id,
            visitor=visitor,
            is_seated=is_seated,
            opened_ms=self._tables.now_ms(),
        )
        self._inside[socket.id], self._opened[socket.id] = entrant, socket
        return socket.id

    def leave(self, socket_id: str) -> None:
        if self._inside.pop(socket_id, None):
            self._opened.pop(socket_id, None)
            self._closed.add(socket_id)

    async def take_census(self, worker: Workers) -> None:
        """Once a second, so that opening a socket writes nothing."""
        self._openings = {who: left for who, left in self._openings.items() if not left.is_full()}
        if not self._inside and not self._closed:
            return
        opened, closed = list(self._opened.values()), list(self._closed)
        surplus = await worker.run(census.update, self._tables.health.process_id, opened, closed)
        for socket in opened:
            self._opened.pop(socket.id, None)
        self._closed.difference_update(closed)
        for socket_id in surplus:
            if entrant := self._inside.get(socket_id):
                await entrant.dismiss(close_codes.REPLACED)
