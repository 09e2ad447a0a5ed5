"""Tables of scripted players, who go by their fragments and send nothing but their moves."""

import asyncio
import random
import time
from collections import deque
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

from game.engine import Rules
from game.engine.moves import Holding
from tests.bench.big_night.browser import PING
from tests.support.client import TableClient

ANSWER_WITHIN_S = 30
PING_AFTER_S, PING_NEWS_AFTER_S = 2, 20
RULES = Rules.of("classic")


@dataclass
class Tally:
    latencies_ms: list = field(default_factory=list)
    moves: int = 0  # the bots' too
    hands: int = 0
    received_bytes: int = 0
    errors: int = 0


class ScriptedTable:
    """`wait_for_turn` and `move`, in turn, play hand after hand."""

    def __init__(self, clients, tally):
        self.clients, self.tally = clients, tally
        self._changed = asyncio.Event()
        self._tasks = []
        self._mover = None
        self._heard_at = time.perf_counter()

    async def connect(self):
        for client in self.clients:
            client.frames = deque(maxlen=1)
            await client.connect()
            self._tasks.append(asyncio.create_task(self._read(client)))

    async def behave_as_pages(self):
        """They ping, and each keeps a player's socket open too."""
        for client in self.clients:
            path = f"/ws/player/?topics=notices+call+friend_call&path=/tables/{client.table_id}/"
            news = await TableClient(client.visitor, None).connect(path)
            self._tasks.append(asyncio.create_task(self._keep_open(news)))
        self._tasks.append(asyncio.create_task(self._ping()))

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(client.close() for client in self.clients))

    async def wait_for_turn(self):
        self._mover = await self._until(
            lambda: next((client for client in self.clients if client.buttons), None), None
        )

    async def move(self):
        client = self._mover
        before, command = int(client.state["version"]), choose(client, self.clients.index(client))
        question = client.state["question"]
        started = time.perf_counter()
        await client.send(question=question, **command)
        await self._until(
            lambda: all(
                int(each.state["version"]) > before and each.state.get("question") != question
                for each in self.clients
            ),
            ANSWER_WITHIN_S,
        )
        self.tally.latencies_ms.append((time.perf_counter() - started) * 1000)

    async def _until(self, condition, timeout_s):
        async with asyncio.timeout(timeout_s):
            while not (value := condition()):
                self._changed.clear()
                await self._changed.wait()
        return value

    async def _ping(self):
        await asyncio.sleep(random.uniform(0, PING_AFTER_S))
        while True:
            if time.perf_counter() >= self._heard_at + PING_AFTER_S:
                self._heard_at = time.perf_counter()
                for client in self.clients:
                    await client.socket.send(PING)
            await asyncio.sleep(self._heard_at + PING_AFTER_S - time.perf_counter())

    async def _keep_open(self, news):
        try:
            await asyncio.sleep(random.uniform(0, PING_NEWS_AFTER_S))
            while True:
                await news.socket.send(PING)
                while "pong" not in await news.receive():
                    pass
                await asyncio.sleep(PING_NEWS_AFTER_S)
        except Exception:
            self.tally.errors += 1
            raise

    async def _read(self, client):
        is_counting, actions = client is self.clients[0], 0
        try:
            while True:
                changed = await client.receive(timeout_s=None)
                self._heard_at = time.perf_counter()
                self.tally.received_bytes += len(client.frames[-1].encode())
                self.tally.errors += "notice" in changed or "go" in changed
                if is_counting:
                    now = int(client.state.get("actions", 0))
                    self.tally.moves += max(now - actions, 0)
                    actions = now
                if "result" in changed and (ready := client.commands("result")):
                    self.tally.hands += is_counting
                    await client.send(**ready[0])
                self._changed.set()
        except Exception:
            self.tally.errors += 1
            raise


class FloorTable:
    def __init__(self, url, tally):
        self.url, self.tally = url, tally

    async def connect(self):
        self.sockets = [await connect(self.url, proxy=None, ping_interval=None) for _ in range(3)]

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def wait_for_turn(self):
        pass

    async def move(self):
        await self.sockets[self.tally.moves % 3].send('{"do": "pass", "question": "a.1"}')
        for socket in self.sockets:
            await socket.recv()
        self.tally.moves += 1


def choose(client, seat):
    """Bid 3; lead as many cards as go with the lowest; follow as cheaply as possible."""
    if "bid" in client.buttons:
        return {"do": "bid", "points": 3}
    if "play" not in client.buttons:
        return {"do": "pass"}
    holding, to_beat = Holding(client.cards), _to_beat(client, seat)
    moves = holding.moves(RULES, to_beat=to_beat, cheapest_wings=True)
    move = min(moves, key=lambda m: (m.combination.power, min(m.ranks), -m.combination.size))
    return {"do": "play", "cards": holding.play(move).cards}


def _to_beat(client, seat):
    if "pass" not in client.buttons:
        return None
    before, before_that = (client.values(f"said-{(seat + n) % 3}", "card") for n in (2, 1))
    cards = before or before_that
    return next(Holding(cards).moves(RULES, size=len(cards))).combination
