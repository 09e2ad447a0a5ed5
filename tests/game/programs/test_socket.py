"""The real socket, and the real command. Every frame is checked against the published schema."""

import json
from contextlib import suppress

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.club import maintenance
from game import audit
from game.arena import connection, messages
from game.engine import Do
from game.engine.cards import DECK
from game.hands.models import Hand
from game.programs import owning
from game.programs.models import Program
from game.ranked.models import RatingChange
from tests.game.arena.support import checked, program_in_the_manual, python
from tests.game.programs.support import connected, make_program, set_programs
from tests.game.tables.screen.test_secrecy import allowed_cards, cards_in
from tests.support.commands import run_command
from tests.support.players import make_player
from tests.support.site import ROOT, wait_until


class Line:
    def __init__(self, site, token, query="", scheme="Bearer"):
        self.socket = connect(
            f"ws://127.0.0.1:{site.port}/{connection.PATH}?{query}",
            additional_headers={"Authorization": f"{scheme} {token}"},
            proxy=None,
        ).__enter__()
        self.frames = []

    def next(self):
        self.frames.append(self.socket.recv(60))
        return checked(self.frames[-1])

    def answer(self, turn, action):
        self.socket.send(line := json.dumps({"question": turn["question"], "action": action}))
        checked(line)

    def end(self):
        """Reads until it is closed, and gives the code and the last reason."""
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            while True:
                self.next()
        return closed.value.rcvd.code, json.loads(self.frames[-1])["reason"]


def test_a_rated_hand_through_bad_answers_and_a_lost_connection(site):
    program = make_program()
    line = Line(site, program.token, "rated=1")
    name = program.player.nickname
    assert line.next() == {"type": "hello", "version": 1, "name": name, "last_hand": ""}
    turn = line.next()
    assert 0 < turn["ms"] <= 20_000
    for text, cause, reason in [
        ("{", "malformed", "it is not JSON"),
        (b"[]", "malformed", "the answer: must be a JSON object, not []"),
        ('{"question": "old", "action": {"do": "pass"}}', "late", "that question is not open"),
    ]:
        line.socket.send(text)
        assert line.next() == {"type": "error", "cause": cause, "reason": reason}
    line.answer(turn, {"do": "grab"})
    assert line.next()["reason"] == "this seat cannot do that now"

    first, line = line, Line(site, program.token, "rated=1")
    assert first.end()[0] == 4409
    assert line.next()["type"] == "hello"
    message = line.next()
    assert message["view"] == turn["view"]
    while message["type"] == "turn":
        line.answer(message, message["legal"][0])
        message = line.next()
    assert message["rating"] == RatingChange.objects.get(player=program.pk).after

    hand, seen = Hand.objects.get(), set()
    actions, seat = hand.actions(), turn["view"]["seat"]
    assert Do.AUTO not in {action.do for action in actions}
    for frame in first.frames + line.frames:
        view = json.loads(frame).get("view")
        marker = {"actions": len(view["history"])} if view else {}
        assert cards_in(frame) <= allowed_cards(hand, actions, seat, marker), frame
        assert hand.seed not in frame
        seen |= cards_in(frame)
    assert seen == set(DECK), "by the result all cards are shown, so the search works"

    line = Line(site, program.token, "rated=1&last_hand=")  # as if the result had been lost
    assert (line.next()["last_hand"], line.next()) == ("", message)
    assert Program.objects.get().rated_left == 0
    line = Line(site, program.token)
    assert line.next()["last_hand"] == hand.slug
    line.socket.close()
    wait_until(lambda: not Program.objects.get().process_id, "it to be offline")
    assert program.token not in site.log
    assert list(audit.findings()) == []


def test_who_is_turned_away_is_told_why(site):
    token = (program := make_program()).token
    for line, code, reason in [
        (Line(site, "wrong"), 4403, "the token is unknown"),
        (Line(site, token, scheme="Basic"), 4403, "send the header"),
        (Line(site, token, "rules=chess"), 4400, "'chess' is no rule set"),
        (Line(site, token, "rated=-1"), 4400, "at most 1000"),
        (Line(site, token, "rules=happy&rated=1"), 4400, "rated hands need"),
    ]:
        closed, told = line.end()
        assert (closed, reason in told) == (code, True), told

    flooding = Line(site, token)
    flooding.next()
    with suppress(ConnectionClosed):
        for _ in range(100):
            flooding.socket.send("{}")
    assert flooding.end()[0] == 4429

    playing = Line(site, token, "rated=1")
    _hello, seat = playing.next(), playing.next()["view"]["seat"]
    owning.revoke_token(program.pk)
    assert playing.end() == (4403, "the token is unknown, or has been revoked")
    assert {"seat": seat, "do": "autoplay", "on": True} in [
        action.as_dict() for action in Hand.objects.get().actions()
    ]


def test_a_frame_that_is_too_long_closes_the_socket_as_the_manual_says(site):
    line = Line(site, make_program().token)
    line.next()
    line.socket.send(" " * messages.LONGEST_ANSWER)
    assert line.next()["type"] == "error"
    line.socket.send(" " * (messages.LONGEST_ANSWER + 1))
    with pytest.raises(ConnectionClosed) as closed:
        line.next()
    row = f"| {closed.value.rcvd.code} | a frame of over {messages.LONGEST_ANSWER:,} bytes"
    assert row in (ROOT / "docs/programs.md").read_text()


def test_a_program_hears_of_maintenance_and_plays_when_it_is_over(site):
    maintenance.begin("", operator := make_player(), timezone.now())
    line = Line(site, make_program().token, "rated=1")
    _hello, error = line.next(), line.next()
    assert (error["cause"], "maintenance" in error["reason"]) == ("paused", True)
    maintenance.end(operator)
    assert line.next()["type"] == "turn"


def test_the_manuals_program_gets_a_rating_by_one_command_and_never_sees_the_token(site):
    program, script = make_program(), "import os; assert 'DDZ_TOKEN' not in os.environ\n"
    bot = f"stdio:{python('-c', script + program_in_the_manual())}"
    with connected(f"{site.url}/programs/", program.token, bot, "--rated=1") as command:
        output = command.communicate(timeout=120)[0]
    change = RatingChange.objects.get()
    assert (command.returncode, output.splitlines()) == (
        0,
        [
            f"Connected as {program.player.nickname}. It plays: standard.",
            f"Hand {change.hand.hand.slug}: {change.points:+}, rating {change.after}",
        ],
    )
    set_programs(is_on=False)
    with connected(site.url, program.token, "easy") as command:
        assert command.communicate(timeout=60)[0].endswith("switched off on this site\n")


@pytest.mark.parametrize(
    ("token", "arguments", "cause"),
    [
        ("", "http://127.0.0.1 easy", "set DDZ_TOKEN"),
        ("t", "127.0.0.1 easy", "begins with https://"),
        ("t", "http://a..b easy", "is no site's address"),
        ("t", "http://127.0.0.1 easy --rules=chess", "is no rule set"),
        ("t", "http://127.0.0.1 botzone:x --rules=standard", "only with four_with_two"),
        ("t", "http://127.0.0.1 easy --rated=1 --rules=happy", "rated hands need"),
    ],
)
def test_the_command_names_what_is_wrong(capsys, monkeypatch, token, arguments, cause):
    monkeypatch.setenv("DDZ_TOKEN", token)
    with pytest.raises(SystemExit, match="2"):
        run_command("connect", *arguments.split())
    assert cause in capsys.readouterr().err
