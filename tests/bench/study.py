"""Times a hand's review and the board, as whole requests with the real pool.

uv run python -m tests.bench.study [--hands N]

"Wait" is what the visitor waits, and "CPU" what the serving process spends, without the workers.
It also says how often a position entered from memory gets the move that its real hand gets.
"""

import argparse
import statistics
import time
from collections import defaultdict

from tests.bench.large_site import throw_away_database

RULES = [
    {"mode": "classic", "four_with_two": True, "loose_wings": True},
    {"mode": "happy", "wild": "rank", "four_with_two": True},
    {"mode": "tournament", "wild": "card"},
    {"mode": "two"},
]
EVERY = 5  # of a hand's moments, one in so many is put on the board


def played(number):
    from game import bots, engine
    from tests.support.hands import store_hand

    def choose(state):
        view = engine.view_of(state, state.waiting[0])
        claims = view.offers & {engine.Do.BID, engine.Do.CALL}
        if claims and not state.history:
            return engine.Action(view.seat, *claims, points=engine.Do.BID in claims and 2)
        return bots.decide(view, bots.Level.NORMAL)

    rules = engine.Rules.of(**RULES[number % len(RULES)])
    return store_hand([None], rules=rules, venue="private", choose=choose, seed=str(number))


def run(hands):
    from django.test import Client

    from game.engine import Phase
    from game.study.board.line import query_of
    from tests.game.study.board.support import as_remembered, choices

    client, times, agreed = (
        Client(headers={"accept-language": "en"}),
        defaultdict(list),
        defaultdict(list),
    )

    def get(case, path, query=None):
        began, cpu = time.perf_counter(), time.process_time()
        response = client.get(path, query)
        times[case].append((time.perf_counter() - began, time.process_time() - cpu))
        assert response.status_code == 200, (path, query)
        assert 'role="alert">' not in response.text.split("<main")[1].split("</main>")[0], query
        return response.text

    for number in range(-1, hands):
        hand = played(number)
        states = hand.states()
        for seat in states[0].rules.seats:
            get("review, not in the cache", f"/hands/{hand.slug}/coach/?seat={seat}")
            get("review, in the cache", f"/hands/{hand.slug}/coach/?seat={seat}&move=9")
        get("the list of lessons, to compare with", "/learn/")
        get("board, the form", "/analysis/")
        for move, state in list(enumerate(states[:-1]))[number % EVERY :: EVERY]:
            real = query_of(states[-1], move, state.waiting[0], is_open=False)
            page = get("board, a moment of a real hand", "/analysis/", real)
            get("board, in the cache", "/analysis/", real)
            if state.phase is not Phase.PLAYING:
                continue
            get("board, every hand open", "/analysis/", as_remembered(state, is_open=True))
            for case, with_played in (("played cards entered", True), ("only counts", False)):
                query = as_remembered(state, with_played=with_played)
                best = next(iter(choices(get(f"board, from memory: {case}", "/analysis/", query))))
                if len(choices(page)) > 1:
                    agreed[case].append(best == next(iter(choices(page))))
        if number < 0:  # that hand started the workers, and compiled the templates
            times.clear(), agreed.clear()
    report(times, agreed)


def report(times, agreed):
    print(f"{'ms':44}{'pages':>6}{'median wait':>13}{'p95':>6}{'longest':>9}{'median CPU':>12}")
    for case, pairs in times.items():
        waits, cpus = (
            sorted(1000 * each for each in column) for column in zip(*pairs, strict=True)
        )
        print(
            f"{case:44}{len(waits):6}{statistics.median(waits):13.0f}"
            f"{waits[int(0.95 * len(waits))]:6.0f}{waits[-1]:9.0f}{statistics.median(cpus):12.1f}"
        )
    for case, same in agreed.items():
        print(f"From memory, {case}: the same best move in {sum(same)} of {len(same)} choices")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=12)
    options = parser.parse_args()
    with throw_away_database():
        run(options.hands)


if __name__ == "__main__":
    main()
