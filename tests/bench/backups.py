"""Times moves while a large site backs itself up, and in equal stretches in between."""

import argparse
import asyncio
import json
import os
import tempfile
import time

import django

from tests.bench.load.__main__ import play_at_rate, seat_tables
from tests.bench.load.players import Tally
from tests.support.client import Visitor
from tests.support.site import Site

ROWS_IN_A_MB = 10_000


def fill(site, megabytes):
    """With rows as small as a site's, since the check of a copy goes through every one."""
    site.sql(
        "CREATE TABLE filler AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1"
        f" FROM numbers WHERE n < {megabytes * ROWS_IN_A_MB}) SELECT n, randomblob(92) FROM numbers"
    )
    site.sql("PRAGMA wal_checkpoint(TRUNCATE)")


def log_in(site):
    from tests.support.players import make_player

    make_player("Keeper", password="the keeper's", is_staff=True, is_superuser=True)
    keeper = Visitor(site.url)
    keeper.post("/admin/login/", username="Keeper", password="the keeper's")
    return keeper


def back_up(site, keeper):
    """Through the admin's button, which runs the daily backup's code in the serving process."""
    token, cookies = keeper.cookie("csrftoken"), "; ".join(map("=".join, keeper.cookies.items()))
    headers = {"Cookie": cookies, "X-CSRFToken": token}
    assert site.request("/admin/backups/now/", headers, "POST").status == 302


async def measure(site, options):
    keeper = await asyncio.to_thread(log_in, site)
    tables = await seat_tables(site, options, Tally())
    tallies, seconds = {"during": Tally(), "between": Tally()}, []

    async def alternate():
        for _ in range(options.backups):
            for table in tables:
                table.tally = tallies["during"]
            started = time.perf_counter()
            await asyncio.to_thread(back_up, site, keeper)
            seconds.append(time.perf_counter() - started)
            for table in tables:
                table.tally = tallies["between"]
            await asyncio.sleep(seconds[-1])

    backing_up = asyncio.create_task(alternate())
    await play_at_rate(tables, tallies["during"], options.moves_per_second, backing_up.done)
    await asyncio.gather(backing_up, *(table.close() for table in tables))
    assert "ERROR" not in site.log, site.log
    return {"backup_s": round(sum(seconds) / len(seconds), 1)} | {
        name: figures_of(tally) for name, tally in tallies.items()
    }


def figures_of(tally):
    times = sorted(tally.latencies_ms)
    ranks = {"p50_ms": len(times) // 2, "p99_ms": len(times) * 99 // 100, "longest_ms": -1}
    return {"moves": len(times), "errors": tally.errors} | {
        name: round(times[rank], 1) for name, rank in ranks.items()
    }


def main():
    parser = argparse.ArgumentParser(prog="tests.bench.backups", description=__doc__)
    parser.add_argument("--megabytes", type=int, default=300)
    parser.add_argument("--backups", type=int, default=10)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--moves-per-second", type=float, default=40)
    parser.set_defaults(bots=False, stored_actions=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        site = Site(folder)
        try:
            site.start()
            fill(site, options.megabytes)
            os.environ.update(site.environment)
            django.setup()
            print(json.dumps(asyncio.run(measure(site, options))))
        finally:
            site.stop()


if __name__ == "__main__":
    main()
