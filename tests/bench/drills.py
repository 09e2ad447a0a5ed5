"""Times the profile and the drills for a player with a long history, every hand of it reviewed.

Each figure is the serving process's least CPU time of ten. Master thinks in the pool.

uv run python -m tests.bench.drills [--hands N]
"""

import argparse
from itertools import count

from tests.bench.large_site import cpu_s, insert, page, settle_down, throw_away_database

REPEATS = 10


def print_cpu(name, work):
    work()  # which compiles its templates
    costs = []
    for _ in range(REPEATS):
        before = cpu_s()
        work()
        costs.append(1000 * (cpu_s() - before))
    print(f"{name:40}{min(costs):6.1f} ms", flush=True)


def run(hands):
    from django.test import Client

    from accounts.models import Player
    from game.hands.models import HandSeat
    from game.study.history import reviewing
    from game.study.models import Mistake, Review, Star
    from tests.accounts.support import client_of
    from tests.bench import past_hands
    from tests.game.study.support import Sitting

    past_hands.fill(players=10, hands=hands, regulars_hands=hands, with_every_action=False)
    player = Player.objects.get(pk=past_hands.REGULAR)
    seats = HandSeat.objects.filter(player=player, has_won__isnull=False).order_by("-hand")
    older = [(pk,) for pk in seats.values_list("pk", flat=True)[reviewing.LATEST :]]
    insert(Review(accuracy=80, mistakes=["passed"], mistake_count=1), ("seat_id",), older)
    mistake = Mistake(player=player, move=9, area="leading", cost=10)
    insert(mistake, ("id", "seat_id"), ((-pk, pk) for (pk,) in older))
    insert(Star(player=player), ("seat_id",), older[::100])
    settle_down()
    client, profile = client_of(player), f"/players/{player.pk}/"
    panel = {"hx-target": "accuracy"}

    def catch_up():
        return client.post("/drills/catch-up/")

    def hands_alone(query):
        return lambda: client.get(f"{profile}hands/?{query}", headers={"hx-target": "hand-page"})

    print_cpu("reviewing a few hands", catch_up)
    while "HX-Trigger" not in catch_up():
        pass
    found = Mistake.objects.filter(pk__gt=0, area="following").order_by("-move")
    questions = [f"/drills/mistakes/{each.pk}/" for each in found[: REPEATS + 1]]
    tables, numbers = [Sitting(client, path) for path in questions], count()
    round_path = client.get("/drills/bidding/").url
    bidding = Sitting(client, round_path)
    for name, work in {
        "the profile": page(client, profile),
        "the same, to a stranger": page(Client(), profile),
        "its panel of mistakes alone": lambda: client.get(profile, headers=panel),
        "the page of hands": page(client, f"{profile}hands/"),
        "its hands, filtered": hands_alone("role=farmer&result=won&mistake=on"),
        "its hands, starred": hands_alone("starred=on"),
        "its hands, where none fits": hands_alone("table=ranked"),
        "/drills/": page(client, "/drills/"),
        "choosing the next mistake": lambda: client.get("/drills/mistakes/"),
        "a mistake late in a hand": page(client, questions[0]),
        "answering it": lambda: tables[next(numbers)].send("pass"),
        "choosing a round of bids": lambda: client.get("/drills/bidding/"),
        "its first question": page(client, round_path),
        "a bid, and then the next question": lambda: (bidding.send("pass"), bidding.send("next")),
        "to compare: a lesson": page(client, "/learn/bidding/"),
        "to compare: the list of lessons": page(client, "/learn/"),
    }.items():
        print_cpu(name, work)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    options = parser.parse_args()
    with throw_away_database():
        run(options.hands)


if __name__ == "__main__":
    main()
