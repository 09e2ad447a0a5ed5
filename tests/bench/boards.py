"""Times every board and the profile on a large site.

    uv run python -m tests.bench.boards [--players N] [--rows N]

It builds a throw-away database: SQLite, or `test_NAME` on the PostgreSQL server that
DATABASE_URL names. A time is the median of whole requests, middleware and template included.
On a busy machine go by the CPU column, which includes PostgreSQL's where it runs on loopback.
"""

import argparse
import os
import statistics
import sys
import time
from datetime import timedelta
from random import Random

import psutil

LOOPBACK = ("127.0.0.1", "localhost")
TARGET_MS = 100
REPEATS = 7
HANDS_OF_A_REGULAR = 20_000


def insert(template, columns, rows):
    """Copies of a model instance that differ in `columns`. The ORM would take minutes."""
    from django.db import connection, transaction

    fields = [f for f in template._meta.concrete_fields if f.attname not in columns]
    fixed = tuple(f.get_db_prep_save(getattr(template, f.attname), connection) for f in fields)
    names = [f'"{name}"' for name in (*columns, *(field.column for field in fields))]
    target = f"{template._meta.db_table} ({', '.join(names)})"
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + fixed)
        else:
            marks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", (r + fixed for r in rows))


def populate(players, ledger_rows):
    """The worst case: everyone is on every board. Player 1 is last on all, with many hands."""
    from django.db import connection
    from django.utils import timezone

    from accounts.models import Player, Transfer
    from game.history import careers
    from game.models import Career, HandSeat
    from tests.support.hands import store_win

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
    hand = store_win(Player.objects.get(pk=2))
    numbers = range(10, 10 + HANDS_OF_A_REGULAR)
    insert(hand, ("id", "slug"), ((n, f"h{n}") for n in numbers))
    insert(
        HandSeat(has_won=True, delta=60, multiplier=6),
        ("id", "hand_id", "seat", "player_id"),
        ((3 * n + s, n, s, rng.choice(ids[1:]) if s else 1) for n in numbers for s in range(3)),
    )
    insert(
        Transfer(amount=60, target_balance=60, reason="hand", created_at=now),
        ("id", "key", "target_id"),
        (
            (n, f"bench:{n:08}", 1 + n * players // (ledger_rows + 10))
            for n in range(10, 10 + ledger_rows)
        ),
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have by now


def server_cpu_s():
    """Of this connection's PostgreSQL process, where that is on this machine."""
    from django.db import connection

    if connection.vendor != "postgresql" or connection.settings_dict["HOST"] not in LOOPBACK:
        return 0
    try:
        return sum(psutil.Process(connection.connection.info.backend_pid).cpu_times()[:2])
    except psutil.Error:
        return 0


def measure(client, url):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200, url
    count, times = len(queries), []
    cpu_before = time.process_time() + server_cpu_s()
    for _ in range(REPEATS):
        began = time.perf_counter()
        client.get(url)
        times.append(time.perf_counter() - began)
    cpu_s = time.process_time() + server_cpu_s() - cpu_before
    return count, 1000 * statistics.median(times), 1000 * cpu_s / REPEATS


def run(players):
    from django.test import Client

    from accounts.models import Player
    from leaderboard.boards import BOARDS
    from leaderboard.ranking import PAGE_SIZE

    last, stranger = Client(), Client()
    last.force_login(Player.objects.get(pk=1))
    last.get("/")  # his first visit for a while writes
    pages = {"first": 1, "middle": players // PAGE_SIZE // 2, "last": players}
    cases = [
        (f"{board.slug}, {name} page", last, f"/leaderboard/{board.slug}/?page={page}")
        for board in BOARDS
        for name, page in pages.items()
    ]
    cases += [
        (f"profile, {name} page, {who}", client, f"/players/1/?page={pages[name]}")
        for who, client in (("owner", last), ("stranger", stranger))
        for name in ("first", "last")
    ]
    print(f"{'':32}{'queries':>8}{'median ms':>11}{'CPU ms':>10}")
    slowest = 0
    for name, client, url in cases:
        queries, median, cpu = measure(client, url)
        print(f"{name:32}{queries:8}{median:11.1f}{cpu:10.1f}", flush=True)
        slowest = max(slowest, median)
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the ledger")
    options = parser.parse_args()
    os.environ["DDZ_TEST_DATABASE_URL"] = os.environ.get("DATABASE_URL", "")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.db import connection

    real_name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        populate(options.players, options.rows)
        print(f"{connection.vendor}: {options.players:,} players, {options.rows:,} ledger rows")
        slowest = run(options.players)
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)
    print(f"slowest: {slowest:.1f} ms; the target is {TARGET_MS} ms")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
