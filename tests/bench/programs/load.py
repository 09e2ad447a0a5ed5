"""Times people's moves with and without programs: uv run python -m tests.bench.programs.load

Quiet and busy spells take turns on one site, since a machine's speed drifts. In a busy one every
program is connected, asks for rated hands, and answers at once.
"""

import argparse
import asyncio
import gc
import json
import os
import tempfile

import django
from websockets.asyncio.client import connect

from game.arena.connection import MOST_RATED, PATH
from tests.bench.load.__main__ import MOVES_IN_A_HAND, play_at_rate, stagger
from tests.bench.load.players import ScriptedTable, Tally
from tests.support import head_start
from tests.support.site import Site


async def play_as_program(url, token, results, leaving):
    """Stays until it is told to leave and is in no hand, so that a quiet spell is quiet."""
    address = f"{url.replace('http', 'ws', 1)}/{PATH}?rated={MOST_RATED}"
    headers, is_in_hand = {"Authorization": f"Bearer {token}"}, False
    async with connect(address, additional_headers=headers, proxy=None) as socket:
        left = asyncio.ensure_future(leaving.wait())
        while is_in_hand or not left.done():
            coming = asyncio.ensure_future(socket.recv())
            await asyncio.wait(
                [coming] if is_in_hand else [coming, left], return_when="FIRST_COMPLETED"
            )
            if not coming.done():
                coming.cancel()
                continue
            message = json.loads(coming.result())
            if is_in_hand := message["type"] == "turn":
                answer = {"question": message["question"], "action": message["legal"][0]}
                await socket.send(json.dumps(answer))
            elif message["type"] == "result":
                results.append(message["hand"])


async def seat_people(site, count):
    from tests.bench.load import stage

    room, tables = await asyncio.to_thread(stage.open_room, with_bots=False), []
    for _ in range(count):
        clients = await asyncio.to_thread(stage.seat_people, site.url, room, 3)
        tables.append(ScriptedTable(clients, Tally()))
        await tables[-1].connect()
        while clients[0].state.get("stage", "waiting") == "waiting":
            await asyncio.sleep(0.005)
    await stagger(tables, MOVES_IN_A_HAND)
    return tables


async def measure(site, tokens, options):
    tables = await seat_people(site, options.tables)
    quiet, busy, between, results, done = Tally(), Tally(), Tally(), [], asyncio.Event()

    def count_in(tally):
        for table in tables:
            table.tally = tally

    gc.freeze()  # or this process's own collections would count as the site's latency
    people = asyncio.create_task(
        play_at_rate(tables, between, options.moves_per_second, done.is_set)
    )
    for _ in range(options.rounds):
        count_in(quiet)
        await asyncio.sleep(options.seconds)
        count_in(busy)
        leaving = asyncio.Event()
        programs = asyncio.gather(*(play_as_program(site.url, t, results, leaving) for t in tokens))
        await asyncio.sleep(options.seconds)
        count_in(between)
        leaving.set()
        await programs
        await asyncio.sleep(2)
    done.set()
    await people
    await asyncio.gather(*(table.close() for table in tables))

    p99s = []
    for name, tally in (("quiet", quiet), (f"{len(tokens)} programs", busy)):
        ms = sorted(tally.latencies_ms)
        p99s.append(ms[len(ms) * 99 // 100])
        print(f"{name:14}{len(ms)} moves, p50 {ms[len(ms) // 2]:.1f} ms, p99 {p99s[-1]:.1f} ms")
    print(
        f"p99 is {p99s[1] / p99s[0]:.2f} times the quiet one; programs played {len(results)} hands"
    )
    print(f"errors: {between.errors + site.log.count('Traceback')}")


def main():
    parser = argparse.ArgumentParser(prog="tests.bench.programs.load", description=__doc__)
    parser.add_argument("--programs", type=int, default=50)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--moves-per-second", type=float, default=50, help="by people")
    parser.add_argument("--seconds", type=float, default=30, help="of each spell")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        site = Site(head_start.give(folder)).start()
        try:
            os.environ.update(site.environment)
            django.setup()
            from tests.game.programs.support import make_program

            tokens = [make_program().token for _ in range(options.programs)]
            asyncio.run(measure(site, tokens, options))
        finally:
            site.stop()


if __name__ == "__main__":
    main()
