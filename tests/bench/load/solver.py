"""Visitors who ask /solver/ one hard position after another."""

import threading
import urllib.error
import urllib.request
from collections import Counter
from contextlib import contextmanager
from random import Random

from game.engine.cards import DECK
from game.solver.notation import write
from game.solver.position import ranks_of

VISITORS = 2  # so that one is always asking when the other's search ends
PAUSE_WHEN_BUSY_S = 0.5
SIGNS = {'id="answer"': "solved", "too hard": "too_hard", "is busy": "busy"}


def ask(url, chance):
    cards = chance.sample(DECK, 36)
    address = (
        f"{url}/solver/?mine={write(ranks_of(cards[:18]))}&theirs={write(ranks_of(cards[18:]))}"
    )
    request = urllib.request.Request(address, headers={"Accept-Language": "en"})
    try:
        with urllib.request.urlopen(request, timeout=60) as response:
            page = response.read().decode()
    except urllib.error.HTTPError as error:
        return str(error.code)
    return next(outcome for sign, outcome in SIGNS.items() if sign in page)


@contextmanager
def kept_busy(url, is_wanted):
    """Gives the count of each kind of answer."""
    answers, stop = Counter(), threading.Event()

    def visit(seed):
        chance = Random(seed)
        while not stop.is_set():
            answers[outcome := ask(url, chance)] += 1
            if outcome not in ("solved", "too_hard"):
                stop.wait(PAUSE_WHEN_BUSY_S)

    visitors = [threading.Thread(target=visit, args=[n]) for n in range(VISITORS * is_wanted)]
    for visitor in visitors:
        visitor.start()
    try:
        yield answers
    finally:
        stop.set()
        for visitor in visitors:
            visitor.join()
