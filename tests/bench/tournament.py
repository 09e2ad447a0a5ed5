"""Times the steps of a large tournament, and the pages that its players poll.

    uv run python -m tests.bench.tournament [--players N]

It uses a throw-away SQLite database. Times are CPU time; a page's is the median of whole requests.
"""

import argparse
import logging
import os
import statistics
import time


def cpu_ms(job):
    began = time.process_time()
    job()
    return (time.process_time() - began) * 1000


def run(size):
    from django.test import Client

    from tests.game.tournaments.simulation import Simulation, assert_complete

    sim, client = Simulation(), Client()
    tournament = sim.open(most_players=size, prizes=" ".join(["100"] * (size // 10)))
    client.force_login(sim.enter(tournament, size)[-1])
    for step in ("start", "seat a round"):
        yield step, cpu_ms(lambda: sim.advance(tournament))
    for table_id in sim.table_ids(tournament):
        sim.play_out(table_id)
    for name, page in (("poll the table's panel", "panel/"), ("load the standings", "")):
        path = tournament.get_absolute_url() + page
        assert client.get(path).status_code == 200
        yield name, statistics.median(cpu_ms(lambda at=path: client.get(at)) for _ in range(21))
    yield "score every table at once, rank and pay", cpu_ms(lambda: sim.advance(tournament))
    assert_complete(tournament, size)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    size = parser.parse_args().players
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    logging.disable(logging.INFO)
    from django.db import connection

    real_name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        for name, took_ms in run(size):
            print(f"{name:42}{took_ms:8.1f} ms")
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)


if __name__ == "__main__":
    main()
