"""Kills server processes again and again while hands are played, then checks every guarantee."""

import argparse
import os
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import django

ROOMS = ["novice"] * 9 + ["happy"] * 7  # five tables of people, and one with two bots


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos.long_run", description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="postgresql")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with ExitStack() as stack:
        run(stack.enter_context(cluster_on(options.database, stack)).start(), options)


def cluster_on(database, stack):
    from django.conf import settings

    from tests.chaos.cluster import Cluster
    from tests.support.servers import Postgres, Redis

    if database == "sqlite":
        return Cluster(f"sqlite:///{settings.DATA_DIR}/long-run.sqlite3")
    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
    return Cluster(postgres.new_database(), redis.url, size=2)


def run(cluster, options):
    from game.hands.models import Hand, HandAction
    from tests.chaos import guarantees
    from tests.chaos.stage import crowd_for
    from tests.chaos.traps import MOMENTS

    random, kills, started = Random(options.seed), Counter(), time.monotonic()
    finished = Hand.objects.filter(status=Hand.Status.FINISHED)
    with crowd_for(cluster, ROOMS) as crowd:
        for number in range(1, options.kills + 1):
            while finished.count() < options.hands * number / options.kills:
                crowd.play_hands(1)
            # Everybody has fled to this one from the last, so it is the one at work.
            node = cluster.nodes[number % len(cluster.nodes)]
            moment = random.choice(MOMENTS) if random.random() < 0.5 else "random"
            if moment == "random":
                time.sleep(random.random())
                node.kill()
            else:
                node.kill_at(moment)
            kills[moment] += 1
            print(f"kill {number} ({moment}) after {finished.count()} hands", flush=True)
            if len(cluster.nodes) > 1:
                crowd.see_moves(1)
            node.start()
        crowd.see_moves()
        guarantees.check_all(cluster, crowd)
    print(
        f"Nothing lost in {time.monotonic() - started:.0f} s: {finished.count()} hands, "
        f"{HandAction.objects.count()} actions, "
        f"{sum(len(robot.sights) for robot in crowd.robots)} screens checked, "
        f"{kills.total()} kills {dict(sorted(kills.items()))}."
    )


if __name__ == "__main__":
    main()
