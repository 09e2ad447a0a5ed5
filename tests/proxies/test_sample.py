"""What the docs' nginx.conf lets through. The site's part is played by a server that can stall."""

import asyncio
import resource
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager

from tests.support import nginx
from tests.support.site import free_port

PLAYERS, AT_ONCE = 1000, 50
SOCKETS = 2 * PLAYERS  # the table's, and the player's own
UPGRADE = "Upgrade: websocket\r\nConnection: upgrade\r\n"


def main_file_as_the_sample_says(folder):
    path = folder / "main.conf"
    path.write_text(nginx.MAIN_FILE)
    lines = (nginx.DEPLOY / "nginx.conf").read_text().splitlines()
    command = "\n".join(line[1:] for line in lines if line.startswith("#   "))
    for _ in range(2):  # a second time does no harm
        subprocess.run(command.replace("/etc/nginx/nginx.conf", str(path)), shell=True, check=True)
    return path.read_text()


def hang_up(writer):
    writer.transport.abort()


@asynccontextmanager
async def proxied(folder, start_of_answer):
    """Gives a function that makes a request and returns its stream. No answer ever ends."""
    async with AsyncExitStack() as stack:

        async def answer(reader, writer):
            stack.callback(hang_up, writer)
            await reader.readuntil(b"\r\n\r\n")
            writer.write(start_of_answer.encode())

        async def ask(path, headers=""):
            reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=trusting)
            stack.callback(hang_up, writer)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode())
            return reader

        site = await asyncio.start_server(answer, "127.0.0.1", site_port := free_port())
        stack.callback(site.close)
        sample = nginx.sample(folder, [site_port] * 2, free_port(), port := free_port())
        stack.enter_context(nginx.running(folder, sample, main_file_as_the_sample_says(folder)))
        trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
        yield ask


def test_it_carries_a_hall_of_players_who_share_one_address(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * SOCKETS), hard))

    async def run():
        async with proxied(tmp_path, f"HTTP/1.1 101 Switching Protocols\r\n{UPGRADE}\r\n") as ask:
            for opened in range(0, SOCKETS, AT_ONCE):
                for stream in await asyncio.gather(*(ask("/ws/", UPGRADE) for _ in range(AT_ONCE))):
                    assert b" 101 " in await stream.readline(), f"after {opened} sockets"

    asyncio.run(run())


def test_the_start_of_an_export_does_not_wait_for_the_rest(tmp_path):
    async def run():
        start = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n9\r\nnickname\n\r\n"
        async with proxied(tmp_path, start) as ask, asyncio.timeout(10):
            stream = await ask("/admin/accounts/player/export/?o=1")
            assert b" 200 " in await stream.readuntil(b"nickname\n")

    asyncio.run(run())
