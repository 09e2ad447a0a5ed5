"""uv run python -m tests.bench.pairs: times the admin's list of pairs, at the most that it reads.

See large_site.py for the columns.
"""

from tests.bench.large_site import page, print_time, throw_away_database

PLAYERS = 1000


def main():
    with throw_away_database() as vendor:
        from game.reports.pairs import finding
        from tests.bench import past_hands
        from tests.support.players import client_of, make_player

        past_hands.DAYS = finding.DAYS - 1
        past_hands.fill(
            players=PLAYERS, hands=finding.MOST_HANDS, regulars_hands=0, with_every_action=False
        )
        operator = client_of(make_player(is_staff=True, is_superuser=True))
        name = f"{vendor}: {PLAYERS:,} players, {finding.MOST_HANDS:,} hands"
        print_time(name, page(operator, "/admin/reports/pair/"), 3)


if __name__ == "__main__":
    main()
