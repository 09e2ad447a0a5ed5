"""The client of `ddz connect`, against a site that follows a script."""

from contextlib import ExitStack, nullcontext
from unittest.mock import Mock
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed

from game.arena import connect, messages
from game.arena.messages import Hello
from game.arena.players import stdio
from game.arena.players.naming import open_player
from game.engine import Rules, apply, view_of
from tests.game.arena.support import checked, python
from tests.game.bots.hands import random_hand

STEPS = list(random_hand(Rules.of("tournament", forced_landlord=True), 1))
SEAT = STEPS[0][1].seat
TURN = messages.turn(view_of(STEPS[0][0], SEAT), "one", "one.0", 60_000)


def result(hand, rating):
    return messages.result(view_of(apply(*STEPS[-1]), SEAT), hand, rating)


def play(monkeypatch, bot, rated, *connections):
    """Each connection is lost after its messages. Gives what each asked for."""
    asked, scripts = [], iter(connections)

    def open_socket(address, **_options):
        asked.append(dict(parse_qsl(urlsplit(address).query, keep_blank_values=True)))
        frames = [*map(messages.encode, next(scripts)), ConnectionClosed(None, None)]
        return nullcontext(Mock(recv=Mock(side_effect=frames)))

    monkeypatch.setattr(connect, "connect", open_socket)
    monkeypatch.setattr(connect, "FIRST_PAUSE_S", 0)
    with ExitStack() as programs:
        connect.Client(open_player(bot, programs), "", "token", ["standard"], rated).run()
    return asked


def test_it_comes_back_with_the_last_hand_that_it_heard_of(monkeypatch):
    asked = play(
        monkeypatch,
        "easy",
        2,
        [Hello(1, "Go", "")],
        [Hello(1, "Go", ""), result("one", 1510)],
        [Hello(1, "Go", "one"), result("two", 1520)],
    )
    places = [(each["rated"], each.get("last_hand")) for each in asked]
    assert places == [("2", None), ("2", ""), ("1", "one")]


def test_a_stdio_program_hears_its_name_its_hand_and_its_rating(monkeypatch, tmp_path):
    script = f"""import json, sys
with open("{tmp_path}/log", "w") as log:
    for line in sys.stdin:
        log.write(line)
        if "legal" in (turn := json.loads(line)):
            print(json.dumps({{"question": turn["question"], "action": turn["legal"][0]}}))"""
    monkeypatch.setattr(stdio, "EXIT_WITHIN_S", 60)
    hello, bot = Hello(1, "Go"), f"stdio:{python('-uc', script)}"
    play(monkeypatch, bot, 1, [hello, TURN], [hello, result("one", 1510)])
    hello, turn, end = map(checked, (tmp_path / "log").read_text().splitlines())
    assert (hello["name"], turn["hand"], end["hand"], end["rating"]) == ("Go", "one", "one", 1510)
