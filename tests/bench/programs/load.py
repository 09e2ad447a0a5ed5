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
from collections import Counter

import django
import psutil
from websockets.asyncio.client import connect

from game.arena.connection import MOST_RATED, PATH
from tests.bench.load.__main__ import cpu_ms, play_at_rate, seat_tables
from tests.bench.load.players import Tally
from tests.support import head_start
from tests.support.site import Site

SETTLING_S = 2  # after they have all connected at once, or have left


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


async def measure(site, tokens, options):
    tables = await seat_tables(site, options, Tally())
    quiet, busy, between, results, done = Tally(), Tally(), Tally(), [], asyncio.Event()

    server, spent_ms = psutil.Process(site.process.pid), Counter()

    def count_in(tally):
        for table in tables:
            table.tally = tally

    async def spell(name, tally):
        count_in(tally)
        spent_ms[name] -= cpu_ms(server)
        await asyncio.sleep(options.seconds)
        spent_ms[name] += cpu_ms(server)
        count_in(between)

    gc.freeze()  # or this process's own collections would count as the site's latency
    people = asyncio.create_task(
        play_at_rate(tables, between, options.moves_per_second, done.is_set)
    )
    for _ in range(options.rounds):
        await spell("quiet", quiet)
        leaving = asyncio.Event()
        programs = asyncio.gather(*(play_as_program(site.url, t, results, leaving) for t in tokens))
        await asyncio.sleep(SETTLING_S)
        await spell("programs", busy)
        leaving.set()
        await programs
        await asyncio.sleep(SETTLING_S)
    done.set()
    await people
    await asyncio.gather(*(table.close() for table in tables))

    p99s = []
    for name, tally in (("quiet", quiet), ("programs", busy)):
        ms = sorted(tally.latencies_ms)
        p99s.append(ms[len(ms) * 99 // 100])
        share = spent_ms[name] / (1000 * options.seconds * options.rounds)
        print(
            f"{name:10}{len(ms)} moves, p50 {ms[len(ms) // 2]:.1f} ms, p99 {p99s[-1]:.1f} ms;"
            f" the server took {share:.0%} of a core"
        )
    print(
        f"p99 is {p99s[1] / p99s[0]:.2f} times the quiet one; programs played {len(results)} hands"
    )
    print(f"errors: {quiet.errors + busy.errors + between.errors + site.log.count('Traceback')}")


def main():
    parser = argparse.ArgumentParser(prog="tests.bench.programs.load", description=__doc__)
    parser.add_argument("--programs", type=int, default=50)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--moves-per-second", type=float, default=50, help="by people")
    parser.add_argument("--seconds", type=float, default=20, help="of each spell")
    parser.add_argument("--rounds", type=int, default=3)
    parser.set_defaults(bots=False, stored_actions=0)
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
