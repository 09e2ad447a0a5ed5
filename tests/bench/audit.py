"""Times `ddz audit` on a site where hands are being settled, and watches SQLite's log meanwhile.

uv run python -m tests.bench.audit [--hands N] [--players N]

See large_site.py for the database. The log is also measured with no audit, for comparison.
"""

import argparse
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import connection

from tests.bench.large_site import throw_away_database
from tests.support.site import Site, url_of_test_database

HANDS_PER_S = 10


def play_during(work, players):
    """Returns the work's result, the hands settled meanwhile, and the log's largest size in MB."""
    from accounts.models import Player
    from tests.support.hands import store_hand

    connection.close()  # the last to close deletes the log
    log, rng, hands = Path(f"{connection.settings_dict['NAME']}-wal"), Random(0), 0
    with ThreadPoolExecutor(1) as pool:
        began, working = time.monotonic(), pool.submit(work)
        while not working.done():
            store_hand(Player.objects.filter(pk__in=rng.sample(range(1, players + 1), 3)))
            hands += 1
            time.sleep(max(0, began + hands / HANDS_PER_S - time.monotonic()))
    return working.result(), hands, log.stat().st_size / 1e6 if log.exists() else 0


def cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--players", type=int, default=1000)
    options = parser.parse_args()
    with throw_away_database() as vendor:
        from tests.bench import past_hands

        hands, players = options.hands, options.players
        past_hands.fill(
            players=players, hands=hands, regulars_hands=hands // 10, with_every_action=True
        )
        site = Site(settings.DATA_DIR, DATABASE_URL=url_of_test_database())
        cases = {
            "ddz audit --days 7": partial(site.ddz, "audit", "--days", "7"),
            "ddz audit": partial(site.ddz, "audit"),
            "no audit": partial(time.sleep, 10),
        }
        print(f"{vendor}: {hands:,} hands in {past_hands.DAYS} days")
        print(f"{'':20}{'seconds':>9}{'CPU s':>9}{'hands settled':>15}{'log MB':>9}")
        for name, work in cases.items():
            began, cpu_before = time.monotonic(), cpu_of_children()
            outcome, settled, log_mb = play_during(work, players)
            assert not outcome or outcome.returncode == 0, outcome.stdout + outcome.stderr
            took, cpu = time.monotonic() - began, cpu_of_children() - cpu_before
            print(f"{name:20}{took:9.1f}{cpu:9.1f}{settled:15}{log_mb:9.1f}", flush=True)


if __name__ == "__main__":
    main()
