"""Keeps this process's pages up to date. The database is the truth, so any process may."""

import asyncio
import logging
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import Protocol

from game.realtime.clock import as_datetime
from game.realtime.hub import SocketHub
from game.realtime.topics import Edition, Reader, Topic
from game.realtime.workers import OUTAGE, Workers

logger = logging.getLogger(__name__)

STALE_AFTER_S = 2
REST_WHEN_BEHIND = 4  # times as long


class Line(Protocol):
    async def send(self, text_data: str) -> None: ...


Subscriptions = dict[Reader, tuple[Line, list[Topic]]]


@dataclass
class Round:
    """Goes through its readers again and again, a batch at a time."""

    topics: Mapping[str, Topic]  # by the names under which a page asks for them
    every_s: float
    batch: int
    rest: float  # after a batch, as a multiple of the time that it took
    # If it is for only some players. The others are told once that there is nothing for them.
    concerns: Callable[[Edition], Collection[int | None]] | None = None
    # If it is the same for all. They are told once, and again when this has changed.
    gist: Callable[[Edition], Hashable] | None = None
    last_gist: Hashable = None
    queue: Subscriptions = field(default_factory=dict)
    asleep: Subscriptions = field(default_factory=dict)

    def next_batch(self, most: int) -> Subscriptions:
        """Take the first readers of the queue, and put them at its back."""
        readers = list(islice(self.queue, min(most, self.batch)))
        taken = {reader: self.queue.pop(reader) for reader in readers}
        self.queue |= taken
        return taken

    def wake(self, player_ids: Collection[int | None]) -> None:
        if player_ids:
            for reader in [reader for reader in self.asleep if reader.player_id in player_ids]:
                self.queue[reader] = self.asleep.pop(reader)

    def wake_all_if_new(self, gist: Hashable) -> None:
        if gist != self.last_gist:
            self.queue, self.asleep, self.last_gist = self.queue | self.asleep, {}, gist


ROUNDS: list[Round] = []  # game.wiring fills it


class Publisher:
    """Goes through the rounds for the readers of one process."""

    def __init__(self, hub: SocketHub) -> None:
        self._hub = hub
        self._worker = Workers("news", 1, hub.heartbeat)
        self._rounds = [replace(each, queue={}, asleep={}) for each in ROUNDS]
        for each in self._rounds:
            hub.spawn(self._go_round_for_ever(each))

    def subscribe(self, reader: Reader, line: Line, names: list[str]) -> None:
        for each in self._rounds:
            if topics := [topic for name, topic in each.topics.items() if name in names]:
                each.queue[reader] = (line, topics)

    def unsubscribe(self, reader: Reader) -> None:
        for each in self._rounds:
            each.queue.pop(reader, None)
            each.asleep.pop(reader, None)

    async def _go_round_for_ever(self, round_: Round) -> None:
        loop = asyncio.get_running_loop()
        while not self._hub.is_stopping:
            began = loop.time()
            try:
                await self._go_round(round_, until=began + STALE_AFTER_S)
            except OUTAGE:
                pass  # the sweep reports it
            except Exception:
                if not self._hub.is_stopping:
                    logger.exception("the news could not be written")
            await asyncio.sleep(began + round_.every_s - loop.time())

    async def _go_round(self, round_: Round, until: float) -> None:
        loop, edition = asyncio.get_running_loop(), Edition(as_datetime(self._hub.now_ms()))
        concerned = await self._wake(round_, edition) if round_.queue or round_.asleep else None
        left = len(round_.queue)
        while loop.time() < until and (batch := round_.next_batch(left)):
            began, left = loop.time(), left - len(batch)
            wanted = {reader: topics for reader, (_, topics) in batch.items()}
            for reader, frame in (await self._worker.run(edition.write, wanted)).items():
                if reader in round_.queue:
                    await batch[reader][0].send(frame)
            for reader in batch.keys() & round_.queue.keys():
                if concerned is not None and reader.player_id not in concerned:
                    round_.asleep[reader] = round_.queue.pop(reader)
            rest = round_.rest * (REST_WHEN_BEHIND if self._hub.strain.is_behind else 1)
            await asyncio.sleep(min((loop.time() - began) * rest, STALE_AFTER_S))

    async def _wake(self, round_: Round, edition: Edition) -> Collection[int | None] | None:
        """Wake those who have news. Return the players who are to stay awake, or None for all."""
        if round_.gist:
            round_.wake_all_if_new(await self._worker.run(round_.gist, edition))
            return ()
        if round_.concerns:
            round_.wake(concerned := await self._worker.run(round_.concerns, edition))
            return concerned
        return None


@cache
def publisher_of(hub: SocketHub) -> Publisher:
    return Publisher(hub)
