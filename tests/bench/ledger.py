"""Times the audit, the statement, the admin's pages and a gift on a large, throw-away ledger.

python -m tests.bench.ledger [--players N]    (on DDZ_TEST_DATABASE_URL where that is set)
"""

import argparse
import json
import os
import statistics
import time

import django

ROWS_PER_PLAYER = 10
GIFTS = 10_000
# Rows for everyone in turn, each of one coin, and this many more for the first player.
REGULARS_ROWS = 10_000
_FILL = """
    INSERT INTO accounts_transfer
        (target_id, amount, target_balance, reason, key, reference, note, created_at)
    WITH RECURSIVE turns(n) AS (SELECT %s UNION ALL SELECT n + 1 FROM turns WHERE n < %s)
    SELECT id, 1, n, 'hand', id || ':' || n, id || '-' || n, '', joined_at
    FROM turns, accounts_player WHERE id <= %s ORDER BY n, id
"""


def fill(players):
    from django.db import connection

    from accounts.models import Player

    Player.objects.bulk_create(
        (
            Player(id=n, nickname=f"p{n}", nickname_key=f"p{n}", coins=ROWS_PER_PLAYER)
            for n in range(1, players + 1)
        ),
        batch_size=2000,
    )
    most = ROWS_PER_PLAYER + REGULARS_ROWS
    Player.objects.filter(pk=1).update(coins=most, is_staff=True, is_superuser=True)
    with connection.cursor() as cursor:
        cursor.execute(_FILL, [1, ROWS_PER_PLAYER, players])
        cursor.execute(_FILL, [ROWS_PER_PLAYER + 1, most, 1])
        cursor.execute("ANALYZE")
    return Player.objects.get(pk=1)


def median_ms(work, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return round(1000 * statistics.median(times))


def measure(regular):
    from django.utils import timezone

    from accounts.club import gifts
    from accounts.coins import audit
    from accounts.models import Player
    from tests.accounts.support import client_of

    client = client_of(regular)

    def run_audit():
        assert list(audit.findings()) == []

    def give():
        ids = list(Player.objects.values_list("pk", flat=True)[:GIFTS])
        assert gifts.give(ids, 1, "A gift", regular, timezone.now()) == len(ids)

    def page_ms(path):
        assert client.get(path).status_code == 200
        return median_ms(lambda: client.get(path), runs=5)

    return {
        "audit_ms": median_ms(run_audit, runs=1),
        "statement_ms": page_ms("/account/statement/"),
        "admin_ledger_ms": page_ms("/admin/accounts/transfer/"),
        "admin_ledger_search_ms": page_ms("/admin/accounts/transfer/?q=p7"),
        "admin_player_search_ms": page_ms("/admin/accounts/player/?q=p777"),
        "admin_front_page_ms": page_ms("/admin/"),
        "gift_ms": median_ms(give, runs=1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.test.utils import setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        print(json.dumps(measure(fill(players))))
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
