"""Times every board on a large site. See large_site.py for the database and the columns.

uv run python -m tests.bench.boards [--players N] [--rows N]
"""

import argparse
import sys
from datetime import timedelta
from random import Random

from tests.bench.large_site import insert, page, print_times, settle_down, throw_away_database

TARGET_MS = 100


def populate(players, ledger_rows):
    """The worst case: everyone is on every board. Player 1 is last on all."""
    from django.utils import timezone

    from accounts.models import Player, Transfer
    from game.hands import careers
    from game.hands.models import Career

    rng, now, ids = Random(0), timezone.now(), range(1, players + 1)

    def skewed(pk, mean):
        return 0 if pk == 1 else 1 + int(rng.expovariate(1 / mean))

    balances = {pk: (200 + skewed(pk, 8000), 10 * skewed(pk, 100)) for pk in ids}
    insert(
        Player(password="!" * 88, has_played=True),
        ("id", "nickname", "nickname_key", "coins", "experience"),
        ((pk, f"玩家{pk}", f"玩家{pk}", *balances[pk]) for pk in ids),
    )
    Player.objects.filter(pk__in=ids[99::200]).update(banned_until=now + timedelta(days=1))
    insert(
        Career(hands=2000, day=careers.day_of(now), week=careers.week_of(now)),
        ("player_id", "wins", "win_permille", "day_coins", "week_coins"),
        ((pk, *(skewed(pk, mean) for mean in (60, 50, 900, 4000))) for pk in ids),
    )
    insert(
        Transfer(amount=60, target_balance=60, reason="hand", created_at=now),
        ("id", "key", "target_id"),
        (
            (n, f"bench:{n:08}", 1 + n * players // (ledger_rows + 10))
            for n in range(10, 10 + ledger_rows)
        ),
    )
    settle_down()


def run(players):
    from django.test import Client

    from accounts.models import Player
    from leaderboard.boards import BOARDS
    from leaderboard.ranking import PAGE_SIZE

    last = Client()
    last.force_login(Player.objects.get(pk=1))
    last.get("/")  # his first visit for a while writes
    pages = {"first": 1, "middle": players // PAGE_SIZE // 2, "last": players}
    return print_times(
        (f"{board.slug}, {name} page", page(last, f"/leaderboard/{board.slug}/?page={number}"))
        for board in BOARDS
        for name, number in pages.items()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the ledger")
    options = parser.parse_args()
    with throw_away_database() as vendor:
        populate(options.players, options.rows)
        print(f"{vendor}: {options.players:,} players, {options.rows:,} ledger rows")
        slowest = run(options.players)
    print(f"slowest: {slowest:.1f} ms; the target is {TARGET_MS} ms")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
