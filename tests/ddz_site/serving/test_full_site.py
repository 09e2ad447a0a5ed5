"""A real process that runs out of room, as one on Windows does at 448 connections."""

import asyncio
import socket
import sys
import urllib.error
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import InvalidMessage

from tests.support import head_start
from tests.support.client import TableClient, Visitor
from tests.support.site import Site, wait_until
from tests.support.sockets import another_tab, seated

FILES = 164


@pytest.fixture
def small_site(tmp_path):
    program = ("sh", "-c", f'ulimit -n {FILES}; exec "$@"', "-", sys.executable, "manage.py")
    site = Site(head_start.give(tmp_path), program=program).start()
    site.hurry()
    yield site
    site.stop()
    assert "Traceback" not in site.log


def test_newcomers_are_turned_away_while_a_hand_goes_on_and_let_in_afterwards(small_site):
    def connect(count, into):
        address = ("127.0.0.1", small_site.port)
        return [into.enter_context(socket.create_connection(address, 30)) for _ in range(count)]

    async def watch(count, into):
        for _ in range(count):
            news = await TableClient(Visitor(small_site.url), None).connect("/ws/player/")
            into.callback(news.socket.transport.abort)

    def lobby_status():
        with suppress(ConnectionError):
            return small_site.request("/").status

    async def run():
        player, idle = await seated(small_site.url), Visitor(small_site.url)
        idle.post(f"/tables/{idle.sit('happy')}/leave/")
        with ExitStack() as crowd:
            with suppress(ConnectionResetError):  # idle connections give way
                assert connect(FILES, crowd)[0].recv(1) == b""
            assert lobby_status() == 200
            await watch(82, crowd)
            assert lobby_status() == 503
            with pytest.raises(urllib.error.HTTPError, match="503"):
                idle.sit()
            assert idle.get("/")[0] == "/"
            assert player.table_id in player.visitor.get(f"/tables/{player.table_id}/")[1]
            tab = await another_tab(player)
            with pytest.raises((InvalidMessage, ConnectionError)):
                await watch(FILES, crowd)
            assert any(await tab.play_hand())
        await asyncio.to_thread(wait_until, lambda: lobby_status() == 200, "the site to recover")

    asyncio.run(run())
