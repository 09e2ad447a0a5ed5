"""Times every page that grows with a player's history. See large_site.py for the columns.

uv run python -m tests.bench.history [--hands N] [--site-hands N] [--players N]
"""

import argparse
from functools import partial

from tests.bench.large_site import insert, page, print_time, print_times, throw_away_database

CLOSED_TABLES = 10_000  # a busy day's; each is searched for a deleted player's name


def add_closed_tables():
    from accounts.models import Player
    from game.tables.models import TableRow
    from tests.game.tables.world import World

    world = World()
    people = world.deal()
    world.play(people)
    for person in people:
        person.leave()
    assert Player.objects.filter(claim__isnull=False).count() == 0
    insert(TableRow.objects.get(), ("id",), ((f"t{number}",) for number in range(CLOSED_TABLES)))


def run(regular):
    from game.hands.models import Hand
    from tests.accounts.support import client_of
    from tests.support.players import make_player

    own, stranger = client_of(regular), client_of(make_player())
    operator = client_of(make_player(is_staff=True, is_superuser=True))
    hand = Hand.objects.filter(seats__player=regular, status="finished").latest("pk")
    profile, named, nickname = f"/players/{regular.pk}/", f"player={regular.pk}", regular.nickname
    hands, ledger = "/admin/game/hand/", "/admin/accounts/transfer/"
    pages = [
        ("lobby", own, "/"),
        ("account", own, "/account/"),
        ("tasks", own, "/tasks/"),
        ("profile, owner", own, profile),
        ("hands, an early page, owner", own, f"{profile}hands/?before=1000"),
        ("profile, stranger", stranger, profile),
        ("hands, an early page, stranger", stranger, f"{profile}hands/?before=1000"),
        ("statement, first page", own, "/account/statement/"),
        ("statement, last page", own, "/account/statement/?page=999999"),
        ("replay", own, f"/hands/{hand.slug}/"),
        ("record", own, f"/hands/{hand.slug}/record.json"),
        ("board of wins", own, "/leaderboard/wins/"),
        ("before deleting the account", own, "/account/delete/"),
        ("admin: the player", operator, f"/admin/accounts/player/{regular.pk}/change/"),
        ("admin: players", operator, "/admin/accounts/player/"),
        ("admin: hands", operator, hands),
        *(
            (f"admin: hands, {status}", operator, f"{hands}?status__exact={status}")
            for status in Hand.Status.values
        ),
        ("admin: hands of a room", operator, f"{hands}?room__id__exact={hand.room_id or 1}"),
        ("admin: hands at private tables", operator, f"{hands}?venue=private"),
        ("admin: the player's hands", operator, f"{hands}?{named}"),
        ("admin: hands, by nickname", operator, f"{hands}?q={nickname}"),
        ("admin: hands, by id", operator, f"{hands}?q={hand.slug}"),
        ("admin: ledger", operator, ledger),
        ("admin: the player's ledger", operator, f"{ledger}?{named}"),
        ("admin: ledger, by nickname", operator, f"{ledger}?q={nickname}"),
    ]
    print_times((name, page(client, url)) for name, client, url in pages)
    print_time("export of the player's ledger", page(operator, f"{ledger}export/?{named}"), 1)
    print_time("export of all players", page(operator, "/admin/accounts/player/export/"), 1)
    print_time("deleting the account", partial(own.post, "/account/delete/", _CONSENT), 1)
    regular.refresh_from_db()
    assert regular.deleted_at


_CONSENT = {"understood": "on"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000, help="of the one player")
    parser.add_argument("--site-hands", type=int, default=200_000)
    parser.add_argument("--players", type=int, default=10_000)
    options = parser.parse_args()
    with throw_away_database() as vendor:
        from accounts.models import Player
        from tests.bench import past_hands

        past_hands.fill(
            players=options.players,
            hands=options.site_hands,
            regulars_hands=options.hands,
            with_every_action=False,
        )
        add_closed_tables()
        Player.objects.filter(pk=past_hands.REGULAR).update(is_guest=True)  # needs no password
        print(f"{vendor}: one player has {options.hands:,} of {options.site_hands:,} hands")
        run(Player.objects.get(pk=past_hands.REGULAR))


if __name__ == "__main__":
    main()
