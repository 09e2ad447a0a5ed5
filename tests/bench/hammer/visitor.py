"""The visitor who hammers. It runs in a process of its own, away from the moves' stopwatch."""

import asyncio
import secrets
import socket
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

TOKEN = "t" * 32
UNREAD = 2  # further connections, which ask once and read nothing
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Origin": "http://127.0.0.1",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


class Ask(NamedTuple):
    method: str
    path: str
    body: str = ""
    button: str = ""

    def __str__(self):
        return f"{self.method} {self.path.partition('?')[0]} {self.button}".strip()

    @property
    def is_a_socket(self):
        return self.path.startswith("/ws/")

    def headers(self, session):
        """With no session, a stranger's. With the session "invented", other cookies each time."""
        token = TOKEN
        if session == "invented":
            session, token = secrets.token_hex(16), secrets.token_hex(16)
        return {
            "Host": "127.0.0.1",
            "Connection": "close",
            "Cookie": f"csrftoken={token}; sessionid={session or ''}",
            "X-CSRFToken": token,
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
            "Accept-Language": "en",
        } | (HANDSHAKE if self.is_a_socket else {})


def hammer(port, ask, sessions, connections, seconds):
    """Ask again as soon as each answer has come, or each socket has opened. Counts each status."""
    return asyncio.run(_hammer(port, ask, sessions, connections, seconds))


async def _hammer(port, ask, sessions, connections, seconds):
    statuses = Counter()

    def request(number):
        headers = ask.headers(sessions[number % len(sessions)]) | {"Content-Length": len(ask.body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{ask.method} {ask.path} HTTP/1.1\r\n{lines}\r\n{ask.body}".encode()

    async def ask_for_ever(number):
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                writer.write(request(number))
                statuses[(await reader.readline())[9:12].decode() or "cut"] += 1
                while not ask.is_a_socket and await reader.read(2**16):
                    pass
            except ConnectionResetError:
                statuses["cut"] += 1
            finally:
                writer.close()

    unread = [socket.create_connection(("127.0.0.1", port)) for _ in range(UNREAD)]
    for link in unread:
        link.sendall(request(0))
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*map(ask_for_ever, range(connections)))
    for link in unread:
        link.close()
    return dict(statuses.most_common())
