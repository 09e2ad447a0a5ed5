"""uv run python -m tests.bench.big_night --entrants 1000 --json"""

import argparse
import asyncio
import gc
import json
import math
import os
import random
import re
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta

import django
import psutil

from tests.support.servers import Postgres, Redis
from tests.support.site import Site

ARRIVALS_PER_S = 15
LOBBY_EVERY_S = 0.5
GIVE_UP_AFTER_S = 560  # of the whole run
TIME_TO_HEAR_S = 20


def parse_options():
    parser = argparse.ArgumentParser(prog="tests.bench.big_night", description=__doc__)
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--think", type=float, default=2, help="mean seconds for a move")
    parser.add_argument("--processes", type=int, default=1, help="more: on PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    return parser.parse_args()


def sign_everybody_up(count):
    """A knockout round that a tenth do not survive, and a final of all the rest."""
    from django.db import transaction
    from django.utils import timezone

    from game.tournaments.lifecycle import entries, starting, timetable
    from game.tournaments.models import Tournament
    from tests.support.events import open_tournament
    from tests.support.players import make_player, session_of

    stages = [{"format": "knockout", "rounds": 1, "survivors": count * 9 // 10}, {"rounds": 1}]
    far_off = timezone.now() + timedelta(days=1)
    tournament = open_tournament(stages, most_players=count, start="once", once_at=far_off)
    with transaction.atomic():
        players = [make_player() for _ in range(count)]
        for player in players:
            entries.sign_up(tournament.pk, player.pk, timezone.now())
        sessions = [session_of(player) for player in [*players, make_player()]]
    # Nothing starts in a site's first minute.
    up_since = timetable.site_up_since(time.time_ns() // 1_000_000) or timezone.now()
    lead_s = count / ARRIVALS_PER_S + starting.gathering_s(tournament.terms, count) + 2
    start = max(
        timezone.now() + timedelta(seconds=lead_s),
        up_since + timetable.TIME_TO_RETURN + timedelta(seconds=2),
    )
    Tournament.objects.filter(pk=tournament.pk).update(scheduled_at=start, due_at=start)
    tournament.refresh_from_db()
    return tournament, sessions


async def watch_the_lobby(browsers, waits_ms):
    """A stranger and a player take turns. To be turned away counts as waiting for ever."""

    async def look(browser):
        began = time.monotonic()
        status, *_ = await browser.get("/")
        waits_ms.append((time.monotonic() - began) * 1000 if status == 200 else math.inf)

    async with asyncio.TaskGroup() as looks:
        while True:
            looks.create_task(look(random.choice(browsers)))
            await asyncio.sleep(LOBBY_EVERY_S)


async def follow(tournament, give_up_at):
    """Until it ends. Returns the moment that was announced for each round."""
    announced = {1: tournament.scheduled_at.timestamp()}
    while tournament.status in tournament.LIVE and time.monotonic() < give_up_at:
        await asyncio.sleep(1)
        await tournament.arefresh_from_db()
        if tournament.is_in_break and tournament.due_at:
            announced.setdefault(tournament.round, tournament.due_at.timestamp())
    return announced


def percentile(values, percent, digits):
    value = sorted(values)[len(values) * percent // 100] if values else math.inf
    return round(value, digits) if value < math.inf else None


def stored_figures(tournament, entrants, announced):
    from game.hands.models import HandAction
    from game.tournaments.models import Seat

    seats = Seat.objects.filter(entry__tournament=tournament).order_by("entry")
    by_player = dict(
        zip(sorted(set(tournament.entries.values_list("player", flat=True))), entrants, strict=True)
    )
    seated_s = [
        by_player[player_id].seated_at.get(table_id, math.inf) - announced[number]
        for player_id, table_id, number in seats.values_list("entry__player", "table_id", "round")
    ]
    return {
        "seatings": len(seated_s),
        "seated_p50_s": percentile(seated_s, 50, 2),
        "seated_p99_s": percentile(seated_s, 99, 2),
        "moves": HandAction.objects.count(),
        "timeouts": HandAction.objects.filter(entry__do="auto").count(),
    }


async def hold_the_night(sites, options, give_up_at):
    from tests.bench.big_night.browser import Browser
    from tests.bench.big_night.entrant import Entrant

    ports, lobby_ms = [site.port for site in sites], []
    tournament, sessions = await asyncio.to_thread(sign_everybody_up, options.entrants)
    path = tournament.get_absolute_url()
    bystanders = [Browser(ports), Browser(ports, sessions.pop())]
    entrants = [Entrant(Browser(ports, session), path, options.think) for session in sessions]
    for number, entrant in enumerate(entrants):
        entrant.go(random.choice([path, path, path, "/"]), number / ARRIVALS_PER_S)
    watching = asyncio.create_task(watch_the_lobby(bystanders, lobby_ms))
    announced = await follow(tournament, give_up_at)
    ended = time.monotonic()
    while time.monotonic() < ended + TIME_TO_HEAR_S and not all(
        e.has_heard_place for e in entrants
    ):
        await asyncio.sleep(0.2)
    watching.cancel()
    for entrant in entrants:
        entrant.close()
    faults = [fault for entrant in entrants for fault in entrant.faults]
    print(*faults[:5], sep="\n", end="\n" if faults else "", file=sys.stderr)
    moves_ms = [wait_s * 1000 for entrant in entrants for wait_s in entrant.move_waits_s]
    return {
        "finished": tournament.status == "finished",
        "escapes": sum(site.log.count(" escaped") for site in sites),
        **await asyncio.to_thread(stored_figures, tournament, entrants, announced),
        "lobby_p50_ms": percentile(lobby_ms, 50, 0),
        "lobby_p99_ms": percentile(lobby_ms, 99, 0),
        "lobby_turned_away": f"{lobby_ms.count(math.inf)} of {len(lobby_ms)}",
        "move_p50_ms": percentile(moves_ms, 50, 0),
        "move_p99_ms": percentile(moves_ms, 99, 0),
        "told_their_place": sum(entrant.has_heard_place for entrant in entrants),
        "page_loads": sum(entrant.page_loads for entrant in entrants),
        "lost_sockets": sum(entrant.lost_sockets for entrant in entrants),
        "errors": len(faults) + sum(site.log.count("Traceback") for site in sites),
    }


def main():
    options, began = parse_options(), time.monotonic()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="ddz-bench-"))
        servers = {name: os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
        if options.processes > 1 and not all(servers.values()):
            servers["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
            servers["REDIS_URL"] = stack.enter_context(Redis()).url
        sites = [Site(folder, **servers) for _ in range(options.processes)]
        for site in sites:
            stack.callback(site.start().stop)
        os.environ.update(sites[0].environment)
        django.setup()
        gc.disable()  # or this process's own collections would count as the site's delays
        figures = asyncio.run(hold_the_night(sites, options, began + GIVE_UP_AFTER_S))
        processes = [psutil.Process(site.process.pid) for site in sites]
        figures["cpu_s"] = round(sum(sum(each.cpu_times()[:2]) for each in processes))
        figures["rss_mb"] = max(each.memory_info().rss for each in processes) // 2**20
        for site in sites:
            for line in re.findall(".* (?:WARNING|ERROR) .*", site.log)[:20]:
                print(line, file=sys.stderr)
    figures["seconds"] = round(time.monotonic() - began)
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:20}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
