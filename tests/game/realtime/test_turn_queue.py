import asyncio

from game.realtime.turn_queue import Door, Need


def test_the_neediest_go_first_and_whoever_has_given_up_takes_no_turn():
    entered = []

    async def visit(door, name, need):
        async with door.place(need):
            entered.append(name)

    async def run():
        door = Door(1)
        inside = door.ask(Need.OPTIONAL)
        queue = [
            ("stranger", Need.OPTIONAL),
            ("reader", Need.VISITING),
            ("gone", Need.PLAYING),
            ("first", Need.PLAYING),
            ("second", Need.PLAYING),
        ]
        visits = {name: asyncio.create_task(visit(door, name, need)) for name, need in queue}
        await asyncio.sleep(0)
        assert (door.waiting, entered) == (5, [])
        visits["gone"].cancel()
        door.leave(inside)
        await asyncio.wait(visits.values())
        assert door.ask(Need.OPTIONAL).done()

    asyncio.run(run())
    assert entered == ["first", "second", "reader", "stranger"]


def test_a_place_that_is_given_as_its_taker_gives_up_is_not_lost():
    async def visit(door):
        async with door.place(Need.PLAYING):
            raise AssertionError

    async def run():
        door = Door(1)
        inside, late = door.ask(Need.PLAYING), asyncio.create_task(visit(door))
        await asyncio.sleep(0)
        door.leave(inside)
        late.cancel()
        await asyncio.wait([late])
        assert late.cancelled()
        assert [door.ask(Need.PLAYING).done() for _ in range(2)] == [True, False]

    asyncio.run(run())


def test_only_the_wait_of_those_who_lose_by_it_counts():
    async def run():
        door = Door(0)
        door.ask(Need.OPTIONAL)
        await asyncio.sleep(0.02)
        assert door.longest_wait_s() == 0
        door.ask(Need.VISITING)
        await asyncio.sleep(0.02)
        assert door.longest_wait_s() > 0
        door.resize(1)
        assert (door.longest_wait_s(), door.waiting) == (0, 1)

    asyncio.run(run())
