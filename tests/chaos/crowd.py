"""Players who never give up: they answer at once, and come back through any process that is up."""

import asyncio
import http.client
import itertools
import threading
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.test import Client
from websockets.exceptions import WebSocketException

from game.hands.models import Hand
from tests.chaos.cluster import PATIENCE_S
from tests.support.client import TableClient, Visitor
from tests.support.players import make_player
from tests.support.site import wait_until

NETWORK_FAULTS = (OSError, WebSocketException, http.client.HTTPException)
RETRY_S = 0.25
THINKING_S = 0.03


class Sight(NamedTuple):
    """A hand as one frame left it on a player's screen."""

    hand: str
    actions: int
    phase: str
    question: str | None
    cards: frozenset[str]
    deltas: tuple[int, ...]


def logged_in(player, url):
    """A browser with his session, made without spending the site's log-in allowance."""
    client, visitor = Client(), Visitor(url)
    client.force_login(player)
    name = settings.SESSION_COOKIE_NAME
    visitor.set_cookie(name, client.cookies[name].value)
    return visitor


class Tab(TableClient):
    """It notes all that it is shown."""

    def __init__(self, robot, table_id, url):
        super().__init__(robot.visitor, table_id, url)
        self._robot = robot

    async def receive(self, timeout_s=None):
        names, state = await super().receive(timeout_s), self.state
        self.frames.clear()
        if "state" in names and "hand" in state:
            about = state["hand"], int(state["actions"]), state["phase"], state.get("question")
            self._robot.sights.add(Sight(*about, frozenset(self.cards), tuple(self.deltas)))
        return names


class Robot:
    """Sits in his room, or with none, wherever the site sends him; tries his first URL first."""

    def __init__(self, urls, room=None, player=None):
        self.urls, self.room = urls, room
        self.player = player or make_player(coins=1_000_000)
        self.visitor = logged_in(self.player, urls[0])
        self.sights = set()
        self.tab = None  # while he is connected
        self.plays_again = True
        self.stays_away = False  # once his connection is lost
        self.drops_on_turn = False

    def find_table(self):
        if self.room:
            return self.visitor.sit(self.room)
        path, _page = self.visitor.get("/resume/")
        return path.split("/")[2] if path.startswith("/tables/") else None

    async def run(self):
        table_id = None
        while True:
            for url in self.urls:
                with suppress(*NETWORK_FAULTS):
                    if not self.stays_away:
                        self.visitor.url = url
                        if table_id := table_id or await asyncio.to_thread(self.find_table):
                            await self._visit(table_id, url)
                            table_id = None
                        break
            await asyncio.sleep(RETRY_S)

    async def send(self, tab, command):
        await tab.send(**command)

    async def _visit(self, table_id, url):
        """Returns when the table has no more for him."""
        tab = await Tab(self, table_id, url).connect()
        try:
            await tab.until(lambda: tab.fragments)
            self.tab, answered = tab, None
            while "go" not in tab.fragments and not self._is_done_with(tab):
                asked = (tab.state.get("question"), tab.state["stage"], tuple(tab.buttons))
                asked += tuple(map(str, tab.commands("result")))
                if asked != answered:
                    answered = asked
                    await self._answer(tab)
                elif "notice" in await tab.receive():  # it could not be saved
                    answered = await asyncio.sleep(RETRY_S)
        finally:
            self.tab = None
            tab.socket.transport.abort()

    def _is_done_with(self, tab):
        return tab.state["stage"] == "closed" and self.plays_again

    async def _answer(self, tab):
        if tab.buttons and self.drops_on_turn:
            self.drops_on_turn, self.stays_away = False, True
            raise ConnectionResetError
        if tab.buttons:
            await asyncio.sleep(THINKING_S)
        command = await tab.next_command()
        if self.plays_again and (ready := tab.commands("result")):
            command = ready[0]
        if command:
            await self.send(tab, command)


class Crowd:
    """While it is entered its robots play, in a thread of their own."""

    def __init__(self, robots):
        self.robots = robots
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    @classmethod
    def of(cls, cluster, rooms, robot_class=Robot):
        """A robot for each room named, spread over the processes."""
        urls = cluster.urls
        orders = itertools.cycle([urls[n:] + urls[:n] for n in range(len(urls))])
        return cls([robot_class(next(orders), room) for room in rooms])

    def __enter__(self):
        for robot in self.robots:  # before any connects, so that no bot takes a place first
            robot.find_table()
        self._thread.start()
        self._runs = [asyncio.run_coroutine_threadsafe(r.run(), self._loop) for r in self.robots]
        return self

    def __exit__(self, *error):
        asyncio.run_coroutine_threadsafe(self._cancel(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def wait_until(self, condition, what):
        def check():
            for run in self._runs:
                if run.done():
                    run.result()  # raises whatever stopped him
            return condition()

        return wait_until(check, what, PATIENCE_S)

    def see_moves(self, count=3):
        """Waits until each has been shown so many more."""
        goals = {robot: len(robot.sights) + count for robot in self.robots}
        self.wait_until(lambda: all(len(r.sights) >= n for r, n in goals.items()), "more moves")

    def play_hands(self, count):
        finished = Hand.objects.filter(status=Hand.Status.FINISHED)
        goal = finished.count() + count
        self.wait_until(lambda: finished.count() >= goal, f"{count} more hands")

    def tell_all(self, **attitude):
        for robot in self.robots:
            vars(robot).update(attitude)

    async def _cancel(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
