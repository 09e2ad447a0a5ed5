import asyncio

from channels.layers import InMemoryChannelLayer

from game.tables.runtime.relay import Relay


def test_hints_that_come_while_one_is_on_its_way_share_the_next_message():
    async def run():
        relay = Relay("here", layer := InMemoryChannelLayer())
        starts = [relay.note(["here", "there"], f"t{n % 200}", n) for n in range(1000)]
        assert starts == [True] + [False] * 999
        await relay.tell()
        hint = await layer.receive("ddz.there")
        assert hint["versions"] == {f"t{n}": 800 + n for n in range(200)}
        assert not layer.channels
        assert relay.note(["there"], "t0", 1000)

    asyncio.run(run())
