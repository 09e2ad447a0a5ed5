"""What a browser does with a page, short of drawing it: files, sockets, pings and retries."""

import asyncio
import gzip
import html
import json
import random
import re
import time
from contextlib import suppress
from urllib.parse import urljoin

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

CONNECTIONS = 6
ANSWER_S = 2
LONGEST_TRY_S = 15
PING = json.dumps({"do": "ping"}, separators=(",", ":"))
FILE_IN_HTML = re.compile(r'(?:src|href)="(/static/[^"#]+)')
FILE_IN_FILE = re.compile(r'(?:from |import |url\()"(\.[^"#]+)')
SOCKET = re.compile(r'ws-connect="([^"]+)"')

_files_named_in = {}  # the same for every browser, so each file is searched once


class Browser:
    """It starts with an empty cache. Each connection goes to any process, as through a proxy."""

    def __init__(self, ports, session=""):
        self.ports = ports
        self.cookies = {"sessionid": session} if session else {}
        self._cached, self._idle = set(), []
        self._connections = asyncio.Semaphore(CONNECTIONS)

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def visit(self, path):
        """Returns the path after redirects, and the page, once its files are there too."""
        while True:
            status, headers, page = await self.get(path)
            if status == 200:
                await self.load_files(page)
                return path, page
            if status == 503:
                await asyncio.sleep(int(headers["retry-after"]))
            else:
                assert status == 302, (status, path)
                path = headers["location"]

    async def load_files(self, text):
        await self._load(FILE_IN_HTML.findall(text))

    async def get(self, path):
        async with self._connections:
            while self._idle:
                with suppress(OSError, asyncio.IncompleteReadError):  # it has been idle too long
                    return await self._ask(self._idle.pop(), path)
            link = await asyncio.open_connection("127.0.0.1", random.choice(self.ports))
            return await self._ask(link, path)

    async def _load(self, paths):
        if new := set(paths) - self._cached:
            self._cached |= new
            await asyncio.gather(*map(self._load_one, new))

    async def _load_one(self, path):
        status, _, text = await self.get(path)
        assert status == 200, (status, path)
        if path not in _files_named_in:
            _files_named_in[path] = [urljoin(path, name) for name in FILE_IN_FILE.findall(text)]
        await self._load(_files_named_in[path] if path.endswith((".js", ".css")) else [])

    async def _ask(self, link, path):
        reader, writer = link
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {self.cookie_header}\r\n\r\n".encode()
        )
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = [(name.lower(), value) for name, value in (line.split(": ", 1) for line in lines)]
        self.cookies.update(v.split(";")[0].split("=", 1) for n, v in pairs if n == "set-cookie")
        headers = dict(pairs)
        body = await _body(reader, headers)
        self._idle.append(link)
        if path in _files_named_in:
            body = b""
        elif headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        return int(first.split()[1]), headers, body.decode(errors="replace")


async def _body(reader, headers):
    if "content-length" in headers:
        return await reader.readexactly(int(headers["content-length"]))
    body = b""
    while True:
        size = int(await reader.readline(), 16)
        body += (await reader.readexactly(size + 2))[:-2]
        if not size:
            return body


def sockets_of(page):
    """Their paths, by kind: `tables` and `player`."""
    return {path.split("/")[2]: html.unescape(path) for path in SOCKET.findall(page)}


class Line:
    """As static/js/line.js keeps a socket. `hear` is given each frame."""

    def __init__(self, browser, path, hear, *, quiet_s, retry_s):
        self.browser, self.path, self.hear = browser, path, hear
        self.quiet_s, self.retry_s = quiet_s, retry_s
        self.socket, self.losses, self._tries = None, 0, 0
        self._task = asyncio.create_task(self._keep_up())

    async def send(self, do, **details):
        with suppress(WebSocketException):
            if self.socket:
                await self.socket.send(json.dumps({"do": do, **details}))

    def close(self):
        self._task.cancel()

    async def _keep_up(self):
        while True:
            with suppress(OSError, WebSocketException):
                await self._listen()
            self.losses += 1
            await asyncio.sleep(self.retry_s(self._tries))
            self._tries += 1

    async def _listen(self):
        url, began = f"http://127.0.0.1:{random.choice(self.browser.ports)}", time.monotonic()
        async with connect(
            url.replace("http", "ws") + (path := self.path),
            origin=url,
            additional_headers={"Cookie": self.browser.cookie_header},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=LONGEST_TRY_S,
            close_timeout=0,
        ) as self.socket:
            answer_s = ANSWER_S + time.monotonic() - began
            if path != self.path:
                await self.send("move", table=self.path.split("/")[3])
            while True:
                if not (frame := await self._next_frame(answer_s)).startswith('<i id="pong"'):
                    self._tries = 0
                    await self.hear(frame)

    async def _next_frame(self, answer_s):
        with suppress(TimeoutError):
            async with asyncio.timeout(self.quiet_s):
                return await self.socket.recv()
        await self.socket.send(PING)
        async with asyncio.timeout(answer_s):
            return await self.socket.recv()


def table_line(browser, path, hear):
    def retry_s(tries):
        return random.uniform(0.2, 1) if tries else 0

    return Line(browser, path, hear, quiet_s=2, retry_s=retry_s)


def player_line(browser, path, hear):
    def retry_s(tries):
        return random.uniform(0, min(2**tries, 10))

    return Line(browser, path, hear, quiet_s=20, retry_s=retry_s)
