"""Holds back the handshakes of whoever opens many sockets, while others are at a table.

Refusing them would not do: one who tries again at once would keep the event loop busy.
"""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from ddz_site.serving.shares import address_of, are_others_playing
from ddz_site.serving.sockets import PROBE_PATH, PROGRAMS_PATH
from ddz_site.serving.visitors import Visitors
from ddz_site.serving.waiting import can_spare_a_connection, hear_out, unless_gone
from game.realtime.allowance import Allowances
from game.realtime.turn_queue import Need, TurnQueue

OWN = (3, 0.1)  # of a player, or of an address's strangers: at once, and then each second
FURTHER_PER_S = 30  # of all visitors together, who take turns
COUNTED_APART = ("/ws/tables/", PROGRAMS_PATH, PROBE_PATH)  # so that browsing delays no hand


class Handshakes:
    def __init__(self, application: Any, visitors: Visitors) -> None:
        self._application, self._visitors = application, visitors
        self._own = Allowances(*OWN)
        self._queues = WeakValueDictionary[tuple[int | str, str], TurnQueue]()
        self._further = TurnQueue(1)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        receive_again = await hear_out(receive)
        is_paced = are_others_playing(None) and can_spare_a_connection()
        if not is_paced or await unless_gone(self._take_a_turn(scope), receive):
            await self._application(scope, receive_again, send)

    async def _take_a_turn(self, scope: Any) -> bool:
        is_a_probe = scope["path"] == PROBE_PATH  # which must not wait for the database
        player_id = None if is_a_probe else await self._visitors.player_id(scope)
        kind = next(filter(scope["path"].startswith, COUNTED_APART), "")
        visitor = player_id or address_of(scope), kind
        if are_others_playing(player_id) and not self._own.of(visitor).spend():
            # Queues, and not booked times, so that a page which gives up and tries again adds none.
            own_queue = self._queues.setdefault(visitor, TurnQueue(1))
            async with own_queue.place(Need.VISITING), self._further.place(Need.VISITING):
                await asyncio.sleep(1 / FURTHER_PER_S)
        return True
