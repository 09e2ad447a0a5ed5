"""Finds out whose a request is before it queues, since a cookie alone proves nothing."""

import asyncio
import time
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any, Generic, TypeVar

from django.contrib.auth import SESSION_KEY
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone

from accounts.auth import sessions
from game.realtime.workers import OUTAGE
from game.tables.models import Claim
from game.tables.runtime import process

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

KEYS_IN_A_QUERY = 900
PATIENCE_S = 3  # for the database; the page itself then says what is wrong
REMEMBERED_S = 60


class Visitors:
    def __init__(self) -> None:
        self._players, self._seats = _Batches(_read_players), _Batches(_read_seats)
        self._remembered: dict[str, int] = {}
        self._forget_at = 0.0

    async def player_id(self, scope: Any) -> int | None:
        """Find who is logged in, or was a minute ago. It decides a turn, and never a right."""
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + REMEMBERED_S
        keys = sessions.session_of(bare_request(scope)).offered_keys
        if keys and self._remembered.keys().isdisjoint(keys):
            found = await self._players.look_up(keys)
            self._remembered |= found or {}
        return next((self._remembered[key] for key in keys if key in self._remembered), None)

    async def holds_a_seat(self, player_id: int | None) -> bool:
        """Say whether the player is at a table or in a tournament. In doubt, the player is."""
        return player_id is not None and await self._seats.look_up([player_id]) != {}


def bare_request(scope: Any) -> ASGIRequest:
    """Wrap a page's or a socket's scope, so as to read its cookies and headers."""
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


class _Batches(Generic[K, V]):
    """Reads together all that was asked for during the last query, so a crowd costs few."""

    def __init__(self, read: Callable[[list[K]], Mapping[K, V]]) -> None:
        self._read = read
        self._asked: set[K] = set()
        self._next: asyncio.Task[Mapping[K, V] | None] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def look_up(self, keys: Collection[K]) -> dict[K, V] | None:
        """Return those of the keys that were found, or None if the database does not answer."""
        self._asked.update(keys)
        batch = self._next = self._next or asyncio.create_task(self._read_batch())
        await asyncio.wait([batch], timeout=PATIENCE_S)
        found = batch.result() if batch.done() else None
        return None if found is None else {key: found[key] for key in keys if key in found}

    async def _read_batch(self) -> Mapping[K, V] | None:
        async with self._one_at_a_time:
            keys, self._asked, self._next = iter(self._asked), set(), None
            found: dict[K, V] = {}
            with suppress(*OUTAGE):
                while some := list(islice(keys, KEYS_IN_A_QUERY)):
                    found |= await process.hub().for_newcomers.run(self._read, some)
                return found
            return None


def _read_players(keys: list[str]) -> dict[str, int]:
    store = sessions.SessionStore()
    running = store.model.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    stored = ((key, store.decode(data)) for key, data in running.values_list("pk", "session_data"))
    return {key: int(session[SESSION_KEY]) for key, session in stored if SESSION_KEY in session}


def _read_seats(player_ids: list[int]) -> dict[int, bool]:
    return dict.fromkeys(Claim.objects.filter(pk__in=player_ids).values_list("pk", flat=True), True)
