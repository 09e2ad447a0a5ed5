import asyncio

from game.realtime.turn_queue import Need, TurnQueue


def test_the_neediest_go_first_and_whoever_has_given_up_takes_no_turn():
    entered = []

    async def visit(queue, name, need):
        async with queue.place(need):
            entered.append(name)

    async def run():
        queue = TurnQueue(1)
        inside = queue.ask(Need.OPTIONAL)
        visitors = [
            ("stranger", Need.OPTIONAL),
            ("reader", Need.VISITING),
            ("gone", Need.PLAYING),
            ("first", Need.PLAYING),
            ("second", Need.PLAYING),
        ]
        visits = {name: asyncio.create_task(visit(queue, name, need)) for name, need in visitors}
        await asyncio.sleep(0)
        assert (queue.waiting, entered) == (5, [])
        visits["gone"].cancel()
        queue.leave(inside)
        await asyncio.wait(visits.values())
        assert queue.ask(Need.OPTIONAL).done()

    asyncio.run(run())
    assert entered == ["first", "second", "reader", "stranger"]


def test_a_place_that_is_given_as_its_taker_gives_up_is_not_lost():
    async def visit(queue):
        async with queue.place(Need.PLAYING):
            raise AssertionError

    async def run():
        queue = TurnQueue(1)
        inside, late = queue.ask(Need.PLAYING), asyncio.create_task(visit(queue))
        await asyncio.sleep(0)
        queue.leave(inside)
        late.cancel()
        await asyncio.wait([late])
        assert late.cancelled()
        assert [queue.ask(Need.PLAYING).done() for _ in range(2)] == [True, False]

    asyncio.run(run())


def test_only_the_wait_of_those_who_lose_by_it_counts():
    async def run():
        queue = TurnQueue(0)
        queue.ask(Need.VISITING)
        await asyncio.sleep(0.02)
        assert queue.longest_wait_s() == 0
        queue.ask(Need.PLAYING)
        await asyncio.sleep(0.02)
        assert queue.longest_wait_s() > 0
        queue.resize(1)
        assert (queue.longest_wait_s(), queue.waiting) == (0, 1)

    asyncio.run(run())
