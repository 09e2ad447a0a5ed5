"""Makes requests take turns, since Django gives each a thread and a database connection.

A request waits first in its visitor's own queue, then in its page's lane, and then for one of the
process's places. So no visitor and no page holds up another. Those on the way to their seat go
first. Whoever would wait too long is told so, and whoever has given up loses the turn.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from accounts.errands import Errand, give_up_place
from ddz_site.serving import pages, static_files
from ddz_site.serving.kept_files import KeptFiles
from ddz_site.serving.quick_answers import QuickAnswers
from ddz_site.serving.refusals import NoTurn, refuse
from ddz_site.serving.shares import Share, Shares, address_of, are_others_playing
from ddz_site.serving.visitors import Visitors
from ddz_site.serving.waiting import hear_out, outlasts, unless_gone
from game.realtime.turn_queue import Need, TurnQueue
from game.tables.runtime import process

MOST_WAITING = 2000
PATIENCE_S = {Need.PLAYING: 60, Need.QUICK: 60, Need.VISITING: 15, Need.OPTIONAL: 3}
PATIENCE_WITH_ONESELF_S = 15
PATIENCE_FOR_A_PASSWORD_S = 60
IN_A_LANE_AT_ONCE = 2
ALONE_S = 0.1  # how long a page runs alone, while others are at a table
PASSWORD_LANE = "password"  # shared by all forms that hash one
PAGES_WHEN_FULL = 2  # every further thread takes turns away from the tables
BESIDES_THE_VIEW_S = 0.002  # what a request costs the event loop, which is not metered
# Hashing leaves the interpreter's lock free, but takes a core. Strangers share what they pay from.
MOST_FOR_A_PASSWORD_S, MOST_FOR_A_PLAYERS_PASSWORD_S = 0.01, 0.05

_PROBES = ("/healthz", "/metrics")


class PageQueue:
    def __init__(self, application: Any, visitors: Visitors) -> None:
        self._application = KeptFiles(application)
        self._visitors, self._shares, self._quick = visitors, Shares(), QuickAnswers()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        receive_again = await hear_out(receive)
        is_a_file = static_files.is_one(scope["path"])
        is_paced = is_a_file and are_others_playing(None)
        pause_s = self._quick.pause_before_a_file_s(address_of(scope)) if is_paced else 0
        if not await outlasts(pause_s, receive):
            return
        if self._application.has_answer(scope):
            await self._application(scope, receive_again, send)
            return
        with closing(_Request(scope, send)) as request:
            waiting = request.wait(self._visitors, self._shares)
            if (outcome := await unless_gone(waiting, receive)) is HTTPStatus.OK:
                if not is_a_file:
                    self._quick.note_a_page(address_of(scope))
                loop = asyncio.get_running_loop()
                give_up_place.set(partial(loop.call_soon_threadsafe, request.stand_aside))
                await self._application(
                    scope | {"meter": request.meter}, receive_again, request.send
                )
        if request.meter.has_logged_in:
            self._shares.welcome(scope)
        if outcome is None or outcome is HTTPStatus.OK:
            return
        if await outlasts(self._quick.pause_before_a_refusal_s(), receive):
            await refuse(outcome, scope, send)


class _Request:
    """The places that one request holds, and the shares that pay for it."""

    def __init__(self, scope: Any, send: Any) -> None:
        self._scope, self._send, self._hub = scope, send, process.hub()
        self._page, self._errand = _view_at(scope["path"])
        self._is_post = scope["method"] == "POST"
        self._has_password = self._is_post and self._errand in (Errand.PASSWORD, Errand.LOG_IN)
        self._player_id: int | None = None
        self._shares: list[Share] = []
        self._own_places, self._places = ExitStack(), ExitStack()
        self._is_download = False
        self.meter = pages.Meter()

    async def wait(self, visitors: Visitors, shares: Shares) -> HTTPStatus:
        """Wait until the request may run, and return OK; or else the status to refuse it with."""
        try:
            await self._wait(visitors, shares)
        except NoTurn as refusal:  # in a task's result, it would tie the whole request in a cycle
            return refusal.status
        return HTTPStatus.OK

    async def _wait(self, visitors: Visitors, shares: Shares) -> None:
        if self._page == settings.STATIC_URL:  # a browser asks for dozens at once
            await self._wait_for_the_site(Need.QUICK)
            return
        self._player_id = player_id = await visitors.player_id(self._scope)
        is_to_a_table = self._errand is Errand.TO_A_TABLE
        async with self._patience(PATIENCE_WITH_ONESELF_S, HTTPStatus.TOO_MANY_REQUESTS):
            if player_id:
                await self._wait_in(shares.of_player(player_id, is_to_a_table=is_to_a_table))
            else:
                await self._wait_in(shares.of_browser(self._scope, self._page))
                await self._wait_in(shares.of_address(self._scope, self._page))
        if self._page in _PROBES:
            need = Need.QUICK
        elif is_to_a_table and await visitors.holds_a_seat(player_id):
            need = Need.PLAYING
        else:
            need = Need.VISITING if player_id or self._errand is Errand.LOG_IN else Need.OPTIONAL
        await self._wait_for_the_site(need)

    async def send(self, message: dict[str, Any]) -> None:
        """Send a part of the answer. A download takes a turn for each, and holds none meanwhile."""
        if "status" in message:
            self._is_download = pages.is_download(message["headers"])
            self._charge(BESIDES_THE_VIEW_S)
        if not (self._is_download and message.get("more_body")):
            await self._send(message)
            return
        self.stand_aside()
        self._charge()
        await self._send(message)
        for share in self._shares:
            await self._wait_for_time_in(share)
        await self._take_places(Need.VISITING)

    def stand_aside(self) -> None:
        """Give up the places that others could use. It still counts against its visitor."""
        self._places.close()

    def close(self) -> None:
        self.stand_aside()
        self._own_places.close()

    async def _wait_in(self, share: Share) -> None:
        if share.is_backed_up:
            raise NoTurn(HTTPStatus.TOO_MANY_REQUESTS)
        self._shares.append(share)
        await _take_place(share.queue, Need.VISITING, self._own_places)
        await self._wait_for_time_in(share)

    async def _wait_for_time_in(self, share: Share) -> None:
        if not self._has_password and are_others_playing(self._player_id):
            await _take_place(share.processor, Need.VISITING, self._places)
        await share.rest()

    async def _wait_for_the_site(self, need: Need) -> None:
        is_full = self._hub.strain.is_full
        is_newcomer = need is Need.OPTIONAL or (self._is_post and self._errand is Errand.NEW_SEAT)
        is_queue_full = sum(queue.waiting for queue in self._hub.queues()) >= MOST_WAITING
        if (is_full and is_newcomer) or (is_queue_full and need > Need.QUICK):
            raise NoTurn(HTTPStatus.SERVICE_UNAVAILABLE)
        self._hub.page_queue.resize(PAGES_WHEN_FULL if is_full else settings.PAGES_AT_ONCE)
        async with self._patience(PATIENCE_S[need], HTTPStatus.SERVICE_UNAVAILABLE):
            await self._take_places(need)

    async def _take_places(self, need: Need) -> None:
        # Apart, or a player would wait in the lane behind those who are waiting for a place.
        lane = (PASSWORD_LANE if self._has_password else self._page, need is Need.PLAYING)
        queue = self._hub.page_lanes.setdefault(lane, TurnQueue(IN_A_LANE_AT_ONCE))
        await _take_place(queue, need, self._places)
        if need > Need.QUICK and not self._has_password and are_others_playing(self._player_id):
            await self._wait_to_run_alone()
        await _take_place(self._hub.page_queue, need, self._places)

    async def _wait_to_run_alone(self) -> None:
        """Let the page before end first, unless it is slow.

        Two at once are no faster, and pass the interpreter's lock to each other while a move waits.
        """
        turn = self._places.enter_context(ExitStack())
        await _take_place(self._hub.page_alone, Need.VISITING, turn)
        turn.callback(asyncio.get_running_loop().call_later(ALONE_S, turn.close).cancel)

    @asynccontextmanager
    async def _patience(self, seconds: float, status: HTTPStatus) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(
                PATIENCE_FOR_A_PASSWORD_S if self._has_password else seconds
            ):
                yield
        except TimeoutError:
            raise NoTurn(status) from None

    def _charge(self, besides_s: float = 0) -> None:
        cpu_s = self.meter.take() + besides_s
        if self._has_password:
            most_s = MOST_FOR_A_PLAYERS_PASSWORD_S if self._player_id else MOST_FOR_A_PASSWORD_S
            cpu_s = min(cpu_s, most_s)
        if are_others_playing(self._player_id) and not self.meter.has_logged_in:
            for share in self._shares:
                share.charge(cpu_s)


async def _take_place(queue: TurnQueue, need: Need, places: ExitStack) -> None:
    places.callback(queue.leave, turn := queue.ask(need))
    await turn


def _view_at(path: str) -> tuple[str, Errand | None]:
    """Name the page, and find what its view says that its requests are for."""
    if path in _PROBES:
        return path, None
    if static_files.is_one(path):
        return settings.STATIC_URL, None
    try:
        match = resolve(path)
    except Resolver404:
        return "", None
    return match.view_name, getattr(match.func, "errand", None)
