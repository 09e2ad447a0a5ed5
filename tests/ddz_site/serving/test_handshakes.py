import asyncio
from types import SimpleNamespace

import pytest

from ddz_site.serving import handshakes
from game.tables.runtime import process

AT_ONCE, SEATED = 12, 1
NEWS, TABLE = "/ws/player/", "/ws/tables/abcdefghijkl/"


class Door:
    """Stands in for the sockets behind the pacing, and for the word on who a visitor is."""

    def __init__(self):
        self.entered, self._tasks = [], []
        self._site = handshakes.Handshakes(self._enter, self)

    async def player_id(self, scope):
        return scope["player"]

    async def knock(self, player, path=NEWS, times=1):
        """Returns the queues of what each client says. All come from one address."""
        clients = [asyncio.Queue() for _ in range(times)]
        for says in clients:
            says.put_nowait({"type": "websocket.connect"})
            scope = {"player": player, "path": path, "client": ["192.0.2.1", 0]}
            self._tasks.append(asyncio.create_task(self._site(scope, says.get, None)))
        for _ in range(10):
            await asyncio.sleep(0)
        return clients

    async def until_all_are_done(self):
        await asyncio.gather(*self._tasks)

    async def _enter(self, scope, receive, send):
        assert await receive() == {"type": "websocket.connect"}
        self.entered.append(scope["player"])


@pytest.fixture
def hub(monkeypatch):
    hub = SimpleNamespace(
        counted_sockets={"socket": SimpleNamespace(player_id=SEATED)},
        strain=SimpleNamespace(is_short_of_connections=False),
    )
    monkeypatch.setattr(process, "_hub", hub)
    monkeypatch.setattr(handshakes, "OWN", (AT_ONCE, 1e-9))
    monkeypatch.setattr(handshakes, "FURTHER_PER_S", 1e-3)
    return hub


@pytest.mark.parametrize("flooder", [7, None])
def test_whoever_opens_many_sockets_waits_and_nobody_else_does(hub, flooder):
    async def scenario(door):
        await door.knock(flooder, times=150)
        assert door.entered == [flooder] * AT_ONCE
        await door.knock(flooder, "/ws/any-other-address/")
        await door.knock(flooder, TABLE)
        for player in range(100, 400):  # as after a restart
            await door.knock(player)
        assert door.entered[AT_ONCE:] == [flooder, *range(100, 400)]

    asyncio.run(scenario(Door()))


@pytest.mark.parametrize("why", ["nobody plays", "only the flooder plays", "few connections left"])
def test_nothing_waits_where_that_would_help_nobody(hub, why):
    hub.strain.is_short_of_connections = why == "few connections left"
    if why == "nobody plays":
        hub.counted_sockets.clear()

    async def scenario(door):
        await door.knock(SEATED if why == "only the flooder plays" else 7, times=150)
        assert len(door.entered) == 150

    asyncio.run(scenario(Door()))


def test_a_probe_of_the_line_does_not_wait_for_the_database(hub):
    async def scenario(door):
        door.player_id = lambda scope: asyncio.Future()
        await door.knock(6)
        await door.knock(7, "/ws/probe/")
        assert door.entered == [7]

    asyncio.run(scenario(Door()))


def test_those_who_wait_take_turns_and_whoever_gives_up_takes_none(hub, monkeypatch):
    async def scenario(door):
        (first,) = (await door.knock(6, times=AT_ONCE + 1))[AT_ONCE:]
        await door.knock(7, times=AT_ONCE + 3)
        await door.knock(8, times=AT_ONCE + 1)
        door.entered.clear()
        monkeypatch.setattr(handshakes, "FURTHER_PER_S", 1000)
        first.put_nowait({"type": "websocket.disconnect"})
        await door.until_all_are_done()
        assert door.entered == [7, 8, 7, 7]

    asyncio.run(scenario(Door()))
