"""uv run python -m tests.bench.load --tables 100 --moves-per-second 100 --seconds 30 --json"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext

import django
import psutil

from tests.bench.load import pauses
from tests.bench.load.players import FloorTable, ScriptedTable, Tally
from tests.support import head_start
from tests.support.site import ROOT, Site, free_port, wait_until

MOVES_IN_A_HAND = 45
AT_ONCE_IN_WARM_UP = 8
LONGEST_FLOOR_S = 8
SETTLING_S = 10  # for the sockets that have just been opened to get through the door


def parse_options():
    parser = argparse.ArgumentParser(prog="tests.bench.load", description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--moves-per-second", type=float, default=100, help="by people")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--hands", type=int, help="stop after this many, rather than by time")
    parser.add_argument("--bots", action="store_true", help="two master bots at each table")
    parser.add_argument("--pings", action="store_true", help="and players' sockets, as on pages")
    parser.add_argument("--stored-actions", type=int, default=0, help="store this many first")
    parser.add_argument("--solver", action="store_true", help="keep /solver/ busy meanwhile")
    parser.add_argument("--pauses", action="store_true", help="find the server's longest pause")
    parser.add_argument("--json", action="store_true")
    return parser.parse_args()


async def play_at_rate(tables, tally, moves_per_second, is_done):
    """Moves start on a fixed schedule, whether or not earlier ones have been answered."""
    ready = asyncio.Queue()

    async def play(table):
        while True:
            await table.wait_for_turn()
            its_turn = asyncio.Event()
            ready.put_nowait(its_turn)
            await its_turn.wait()
            try:
                await table.move()
            except TimeoutError:
                tally.errors += 1

    players = [asyncio.create_task(play(table)) for table in tables]
    next_move = time.perf_counter()
    while not is_done():
        if ready.empty():  # no table can move, so the schedule waits for one
            its_turn = await asyncio.wait_for(ready.get(), 60)
            next_move = max(next_move, time.perf_counter())
        else:
            its_turn = ready.get_nowait()
        its_turn.set()
        next_move += 1 / moves_per_second
        await asyncio.sleep(next_move - time.perf_counter())
    for player in players:
        player.cancel()


async def stagger(tables, longest):
    """Spread the tables through their hands, so that any stretch has its share of settlements."""
    turns, chance = asyncio.Semaphore(AT_ONCE_IN_WARM_UP), random.Random(1)

    async def advance(table, moves):
        for _ in range(moves):
            await table.wait_for_turn()
            async with turns:
                await table.move()
        await table.wait_for_turn()

    await asyncio.gather(*(advance(table, chance.randrange(longest)) for table in tables))


def cpu_ms(process):
    times = process.cpu_times()
    return (times.user + times.system) * 1000


def rss_mb(process):
    return round(process.memory_info().rss / 2**20, 1)


def after(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


async def seat_tables(site, options, warm_up):
    from tests.bench.load import stage

    room = await asyncio.to_thread(stage.open_room, with_bots=False)
    await asyncio.to_thread(stage.store_old_actions, options.stored_actions)
    tables = []
    for _ in range(options.tables):
        if options.bots:  # in one room, people who play again together would be seated together
            room = await asyncio.to_thread(stage.open_room, with_bots=True)
        people = 1 if options.bots else 3
        clients = await asyncio.to_thread(stage.seat_people, site.url, room, people)
        tables.append(ScriptedTable(clients, warm_up))
        await tables[-1].connect()
        # Else the next person would be seated here too, or seating would outrun the server.
        while clients[0].state.get("stage", "waiting") == "waiting":
            await asyncio.sleep(0.005)
    await stagger(tables, MOVES_IN_A_HAND // (3 if options.bots else 1))
    return tables


async def measure_site(site, options, longest_pause):
    from tests.bench.load import solver

    tables = await seat_tables(site, options, warm_up := Tally())
    if options.pings:
        for table in tables:
            await table.behave_as_pages()
        await asyncio.sleep(SETTLING_S)

    tally, server = Tally(errors=warm_up.errors), psutil.Process(site.process.pid)
    for table in tables:
        table.tally = tally
    memory, time_is_up = [rss_mb(server)], after(options.seconds)

    def is_done():
        if options.hands and tally.hands * 10 >= options.hands * len(memory):
            memory.append(rss_mb(server))
        return tally.hands >= options.hands if options.hands else time_is_up()

    pause_in_arrival = longest_pause and longest_pause()
    gc.freeze()  # or this process's own collections would count as the site's latency
    started, cpu_before = time.perf_counter(), cpu_ms(server)
    with solver.kept_busy(site.url, options.solver) as answers:
        await play_at_rate(tables, tally, options.moves_per_second, is_done)
        cpu, seconds = cpu_ms(server) - cpu_before, time.perf_counter() - started
    latencies = sorted(tally.latencies_ms)
    figures = {
        "cpu_ms_per_move": round(cpu / tally.moves, 3),
        "p50_ms": round(latencies[len(latencies) // 2], 1),
        "p99_ms": round(latencies[len(latencies) * 99 // 100], 1),
        "bytes_per_move": tally.received_bytes // tally.moves,
        "rss_mb": rss_mb(server),
        "errors": tally.errors + site.log.count("Traceback"),
        "moves": tally.moves,
        "moves_per_second": round(tally.moves / seconds, 1),
        "hands": tally.hands,
    }
    if longest_pause:
        figures |= {"pause_in_arrival_ms": pause_in_arrival, "pause_in_play_ms": longest_pause()}
    if options.solver:
        children = server.cpu_times()
        figures["solver_answers"] = dict(answers)
        figures["solver_cpu_s"] = round(children.children_user + children.children_system, 1)
    await asyncio.gather(*(table.close() for table in tables))
    return figures | ({"rss_mb_by_tenth": memory} if options.hands else {})


async def measure_floor(port, server, options):
    tally = Tally()
    tables = [FloorTable(f"ws://127.0.0.1:{port}/{n}", tally) for n in range(options.tables)]
    for table in tables:
        await table.connect()
    cpu_before = cpu_ms(server)
    is_done = after(min(options.seconds, LONGEST_FLOOR_S))
    await play_at_rate(tables, tally, options.moves_per_second, is_done)
    return round((cpu_ms(server) - cpu_before) / tally.moves, 3)


def run_floor(options):
    port = free_port()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", "tests.bench.load.floor", str(port)]
    server = subprocess.Popen(command, cwd=ROOT)
    try:
        wait_until(is_listening, "the floor to start")
        return asyncio.run(measure_floor(port, psutil.Process(server.pid), options))
    finally:
        server.kill()
        server.wait()


def run_site(options, folder):
    servers = {name: os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
    site = Site(head_start.give(folder), **servers).start()
    try:
        os.environ.update(site.environment)
        django.setup()
        with pauses.watched(site.url) if options.pauses else nullcontext() as longest_pause:
            return asyncio.run(measure_site(site, options, longest_pause))
    finally:
        site.stop()


def main():
    options = parse_options()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    floor_before = run_floor(options)  # and after, since a shared machine's speed drifts
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        figures = run_site(options, folder)
    figures["floor_ms_per_move"] = round((floor_before + run_floor(options)) / 2, 3)
    figures["times_the_floor"] = round(figures["cpu_ms_per_move"] / figures["floor_ms_per_move"], 2)
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:20}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
