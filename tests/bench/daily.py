"""Times the pages of the day's deals with one field, and with ten times that.

uv run python -m tests.bench.daily [--players N]
"""

import argparse
from datetime import timedelta
from random import Random

from tests.bench.large_site import cpu_s, page, settle_down, throw_away_database

REPEATS = 30


def cpu_ms(work):
    before = cpu_s()
    for _ in range(REPEATS):
        work()
    return 1000 * (cpu_s() - before) / REPEATS


def run(size):
    from django.test import Client
    from django.utils import timezone

    from accounts.models import Player
    from game.daily import days, scores
    from game.daily.models import Attempt, DealSet
    from tests.accounts.support import client_of
    from tests.game.daily.support import add_results, prepare_day
    from tests.support.players import make_player

    now, own, chance = timezone.now(), make_player(), Random(0)
    past, deals = prepare_day(now - timedelta(days=1), "past"), prepare_day(now)
    day, guests_deals = deals[0].day, list(DealSet(deals[0].day, is_for_guests=True).deals)
    add_results(deals, [own], chance)
    days.close_past_days(now)
    attempt, player = Attempt.objects.filter(player=own).first(), client_of(own)

    def tally():
        scores._kept.clear()
        scores.Scores(DealSet(day), timezone.now())

    def measure(numbers):
        people = [Player(nickname=f"p{each}", nickname_key=f"p{each}") for each in numbers]
        add_results([*past, *deals, *guests_deals], Player.objects.bulk_create(people), chance)
        settle_down()
        scores._kept.clear()
        return {
            "/daily/, a player": cpu_ms(page(player, "/daily/")),
            "/daily/, a stranger": cpu_ms(page(Client(), "/daily/")),
            "/daily/, among friends": cpu_ms(page(player, "/daily/?among=friends")),
            "a deal's page": cpu_ms(page(player, f"/daily/{day}/1/")),
            "the archive": cpu_ms(page(player, "/daily/archive/")),
            "the lobby": cpu_ms(page(player, "/")),
            "the score at a hand's end": cpu_ms(lambda: scores.share_just_now(attempt)),
            f"the tally, once in {scores.KEPT_FOR.seconds} s": cpu_ms(tally),
        }

    few, many = measure(range(size)), measure(range(size, 10 * size))
    print(f"{'CPU ms':30}{size:>8}{10 * size:>8}{'times':>8}")
    for name, before in few.items():
        print(f"{name:30}{before:8.1f}{many[name]:8.1f}{many[name] / before:8.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100, help="in the smaller field")
    options = parser.parse_args()
    with throw_away_database():
        run(options.players)


if __name__ == "__main__":
    main()
