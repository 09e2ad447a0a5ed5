"""A person who has signed up, keeps a page open, and plays whenever asked."""

import asyncio
import random
import re
import secrets
import time

from tests.bench.big_night import browser as browsing
from tests.bench.load.players import choose
from tests.support.client import TableClient, split_fragments

SUMMONS = re.compile(r'<i id="summons" data-path="([^"]+)"(?: data-table="(\w+)")?')
OUT = "人中获得第"
HINTED_SHARE = 0.5
READING_S = (2, 20)  # of the last result, before going on to the standings


class Entrant:
    def __init__(self, browser, standings_path, think_s):
        self.browser, self.standings_path, self.think_s = browser, standings_path, think_s
        self.seated_at = {}  # when each table was first shown
        self.move_waits_s, self.faults = [], []
        self.page_loads = self.lost_sockets = 0
        self.has_heard_place = False
        self._lines, self._tasks = {}, set()
        self._screen = TableClient(None, "", url="-")
        self._path = self._answered = self._moved_at = None

    def go(self, path, after_s=0):
        self._spawn(self._open(path, after_s))

    def close(self):
        for line in self._lines.values():
            self.lost_sockets += line.losses
            line.close()
        self._lines = {}

    async def _open(self, path, after_s):
        await asyncio.sleep(after_s)
        self.close()
        self.page_loads += 1
        self._path, page = await self.browser.visit(path)
        sockets = browsing.sockets_of(page)
        if "tables" in sockets:
            self._lines["table"] = browsing.table_line(self.browser, sockets["tables"], self._see)
        self._lines["player"] = browsing.player_line(self.browser, sockets["player"], self._read)

    async def _read(self, frame):
        if OUT in frame and not self.has_heard_place:
            self.has_heard_place = True
            self.go(self.standings_path, random.uniform(*READING_S))
        if (summons := SUMMONS.search(frame)) and summons[1] != self._path:
            self._path, table_id = summons.groups()
            if table_id:
                self._lines["table"].path = f"/ws/tables/{table_id}/"
                await self._lines["table"].send("move", table=table_id)
            else:
                self.go(self._path)

    async def _see(self, frame):
        screen, changed = self._screen, split_fragments(frame)
        screen.fragments |= changed
        if "/static/" in frame:
            self._spawn(self.browser.load_files(frame))
        if "at" in changed:
            self.seated_at.setdefault(screen.data("at")["table"], time.time())
            self._answered = None  # a new socket: the last answer may have been lost
        if "go" in changed or "notice" in changed:
            self.faults.append(frame)
        if "seal" in changed and "wants-randomness" in (shuffle := screen.data("seal")):
            value = secrets.token_hex(16)
            await self._send("randomness", commitment=shuffle["commitment"], value=value)
        question = screen.state.get("question")
        if self._moved_at and question != self._answered:
            self.move_waits_s.append(time.monotonic() - self._moved_at)
            self._moved_at = None
        if screen.buttons and question != self._answered:
            self._answered = question
            self._spawn(self._move(question))

    async def _move(self, question):
        command, think_s = choose(self._screen, int(self._screen.state["seat"])), self._thought_s()
        cards = list(command.get("cards", ()))
        await asyncio.sleep(think_s / 2)
        if cards and random.random() < HINTED_SHARE:
            await self._send("hint")
            picks = [cards]
        else:
            picks = [cards[:count] for count in range(1, len(cards) + 1)]
        for picked in picks:
            await self._send("preview", cards=picked)
            await asyncio.sleep(think_s / 2 / len(picks))
        await asyncio.sleep(0 if picks else think_s / 2)
        self._moved_at = time.monotonic()
        await self._send(question=question, **command)

    def _thought_s(self):
        return self.think_s * random.uniform(0.5, 1.5)

    async def _send(self, do, **details):
        if line := self._lines.get("table"):
            await line.send(do, **details)

    def _spawn(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._reap)

    def _reap(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.faults.append(repr(task.exception()))
