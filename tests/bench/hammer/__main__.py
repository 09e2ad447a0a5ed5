"""Hammers each page and button as one visitor, while tables play, and times the moves.

uv run python -m tests.bench.hammer [--only REGEX] [--costliest N] [--admin] [--cost-only]

Each route gets a short spell, and the worst of them a long one. Quiet spells in between give
the baseline. The memory is the serving process's peak, over what it had before any hammering.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import django
import psutil

from tests.bench.hammer.visitor import hammer
from tests.bench.load import __main__ as load
from tests.bench.load.players import ScriptedTable, Tally
from tests.support import head_start
from tests.support.site import Site

ASKED_FOR_COST = 5
QUIET_EVERY = 10
GUESTS = 40


def parse_options():
    parser = argparse.ArgumentParser(prog="tests.bench.hammer", description=__doc__)
    add = parser.add_argument
    add("--only", default="", help="the routes that match this")
    add("--costliest", type=int, help="only so many, by their CPU time")
    add("--admin", action="store_true", help="the admin's routes, as an operator")
    add("--cost-only", action="store_true", help="give each one's CPU time, and hammer none")
    add("--visitor", choices=["player", "stranger", "invented", "guests"], default="player")
    add("--connections", type=int, default=150)
    add("--seconds", type=float, default=4, help="of a short spell")
    add("--worst", type=int, default=3, help="how many get a long spell")
    add("--long-seconds", type=float, default=30)
    add("--tables", type=int, default=100)
    add("--moves-per-second", type=float, default=100)
    add("--players", type=int, default=1000, help="in the day's deals and in a tournament")
    add("--hands", type=int, default=2000, help="that the visitor has played")
    return parser.parse_args()


def cost_of(stage, server, ask):
    """Time one request after another, before anybody plays. The pool's work is not counted."""
    session, before = stage.new_visitor(), load.cpu_ms(server)
    statuses = [stage.answer(ask, session).status for _ in range(ASKED_FOR_COST)]
    cpu_ms = (load.cpu_ms(server) - before) / ASKED_FOR_COST
    print(f"{ask!s:60}{statuses[0]:6}{cpu_ms:10.0f}", flush=True)
    return cpu_ms


def p99(latencies):
    return sorted(latencies)[len(latencies) * 99 // 100]


class Spells:
    def __init__(self, site, stage, options, elsewhere):
        self._site, self._stage, self._options, self._elsewhere = site, stage, options, elsewhere
        self._server, self.tables, self.quiet_ms = psutil.Process(site.process.pid), [], []
        self.quiet_mb = self.errors = 0

    async def play(self, is_done):
        """Returns the moves' times, and the peak of memory."""
        tally, memory = Tally(), []
        for table in self.tables:
            table.tally = tally

        def look():
            memory.append(load.rss_mb(self._server))
            return is_done()

        await load.play_at_rate(self.tables, tally, self._options.moves_per_second, look)
        await asyncio.sleep(0.5)  # for the last moves to be answered
        self.errors += tally.errors
        return tally.latencies_ms, max(memory)

    async def quiet(self, seconds):
        latencies, memory_mb = await self.play(load.after(seconds))
        self.quiet_ms += latencies
        self.quiet_mb = self.quiet_mb or memory_mb
        print(f"{'quiet':60}{p99(latencies):8.1f}{'':7}{memory_mb:7.0f}", flush=True)

    async def hammered(self, ask, seconds):
        """Returns the p99, over that of all the quiet spells so far."""
        sessions = await asyncio.to_thread(self._sessions)
        work = (self._site.port, ask, sessions, self._options.connections, seconds)
        answers = self._elsewhere.submit(hammer, *work)
        latencies, memory_mb = await self.play(answers.done)
        times = p99(latencies) / p99(self.quiet_ms)
        figures = (
            f"{p99(latencies):8.1f}{times:7.2f}{memory_mb:7.0f}{memory_mb / self.quiet_mb:7.2f}"
        )
        print(f"{ask!s:60}{figures}  {answers.result()}", flush=True)
        return times

    def _sessions(self):
        match self._options.visitor:
            case "player":
                return [self._stage.new_visitor()]
            case "guests":
                return self._stage.new_guests(GUESTS)
            case other:
                return [other if other == "invented" else None]


async def run_spells(spells, seat_a_table, asks, options):
    for _ in range(options.tables):
        spells.tables.append(await dealt(await asyncio.to_thread(seat_a_table)))
    await load.stagger(spells.tables, load.MOVES_IN_A_HAND)
    gc.freeze()  # or this process's own collections would count as the site's latency
    print(f"\n{'':60}{'p99 ms':>8}{'times':>7}{'MB':>7}{'times':>7}  answers")
    await spells.quiet(options.long_seconds)
    times = {}
    for number, ask in enumerate(asks, 1):
        times[ask] = await spells.hammered(ask, options.seconds)
        if number % QUIET_EVERY == 0:
            await spells.quiet(options.seconds)
    for ask in sorted(times, key=times.get, reverse=True)[: options.worst]:
        print(f"\nFor {options.long_seconds:g} s each:")
        spells.quiet_ms = []
        await spells.quiet(options.long_seconds)
        await spells.hammered(ask, options.long_seconds)
    await asyncio.gather(*(table.close() for table in spells.tables))


def run(site, options):
    from game.realtime.models import Process
    from tests.bench.hammer.routes import Stage
    from tests.bench.load import stage as rooms

    stage, server = Stage(site, options), psutil.Process(site.process.pid)
    for_the_routes = rooms.seat_people(site.url, rooms.open_room(with_bots=False), 3)
    asyncio.run(deal_and_go(for_the_routes))
    print(f"{'':60}{'status':>6}{'CPU ms':>10}")
    costs = {ask: cost_of(stage, server, ask) for ask in stage.asks(options.only)}
    if options.cost_only:
        return
    asks = sorted(costs, key=costs.get, reverse=True)[: options.costliest]
    # A new room, since the walk has left visitors waiting in the others.
    seat_a_table = partial(rooms.seat_people, site.url, rooms.open_room(with_bots=False), 3)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        spells = Spells(site, stage, options, elsewhere)
        asyncio.run(run_spells(spells, seat_a_table, asks, options))
    print(f"\nerrors: {spells.errors + site.log.count('Traceback')}")
    print(f"taken for an outage: {Process.objects.filter(crowded_ms__gt=0).exists()}")


async def dealt(clients):
    await (table := ScriptedTable(clients, Tally())).connect()
    await table.wait_for_turn()
    return table


async def deal_and_go(clients):
    await (await dealt(clients)).close()


def main():
    options = parse_options()
    servers = {name: os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        site = Site(head_start.give(folder), **servers)
        try:
            site.start()
            os.environ.update(site.environment)
            django.setup()
            run(site, options)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
