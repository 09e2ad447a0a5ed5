import re
import sys
from dataclasses import replace

import pytest

from game.solver import child
from game.solver.search import TooHard
from game.study.puzzles import solving
from game.study.puzzles.views import solver as views
from tests.game.study.support import Sitting

pytestmark = pytest.mark.django_db
HARD = {"mine": "33578TTJKA", "theirs": "44699JQQ2R"}


def winning(page):
    moves = re.search(r'<ul class="row winning">(.*?)</ul>', page, re.DOTALL)[1].split("</li>")
    return ["".join(re.findall(r'data-card="(\w)', move)) or "pass" for move in moves[:-1]]


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ({"mine": "１０ 10，a", "theirs": "大王"}, ["TT"]),
        ({"mine": "2", "theirs": "34", "beat": "55"}, ["pass"]),
        ({"mine": "333345", "theirs": "BR", "four_with_two": "on"}, ["543333"]),
        ({"mine": "33344455", "theirs": "BR", "loose_wings": "on"}, ["55444333"]),
    ],
)
def test_it_shows_the_winning_moves(client, typed, moves):
    assert winning(client.get("/solver/", typed).text) == moves


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"mine": "34", "theirs": "2"}, "No move wins"),
        ({"mine": "3<x", "theirs": "2"}, "Not a card: &lt;X."),
        ({"mine": "TTTR", "theirs": "TTR"}, "Too many: 10 10 10 10 10, Big joker Big joker."),
        ({"mine": "3"}, "needs at least one card"),
        ({"mine": "333444555666777888999", "theirs": "2"}, "at most 20 cards"),
        ({"mine": "3" * 201, "theirs": "2"}, "at most 200 characters"),
        ({"mine": "3", "theirs": "4", "beat": "5 6"}, "5 6 is no combination"),
    ],
)
def test_it_says_what_is_wrong(client, typed, said):
    assert said in client.get("/solver/", typed).text


def test_a_position_is_played_out(client):
    page = client.get("/solver/", {"mine": "33 a", "theirs": "4", "beat": "k"}).text
    table = Sitting(client, re.search(r'href="(/solver/play/.*?)"', page)[1].replace("&amp;", "&"))
    assert "Winning moves: A" in table.page
    assert "They went out first" in table.send("pass")
    table.send("undo")
    assert "Winning moves: 3 3" in table.play("A")
    assert "You went out first" in table.play("33")
    assert client.get("/solver/play/?mine=x").url == "/solver/?mine=x"


def test_only_a_hard_position_needs_the_child_and_only_once(client):
    with child._one_at_a_time:
        assert "is busy" in client.get("/solver/", HARD).text
        assert winning(client.get("/solver/", {"mine": "33A", "theirs": "2"}).text) == ["33"]
    assert 'id="answer"' in client.get("/solver/", HARD).text
    with child._one_at_a_time:
        assert 'id="answer"' in client.get("/solver/", HARD).text


def test_a_refusal_at_the_table_leaves_the_move_unmade(client):
    with child._one_at_a_time:
        table = Sitting(client, "/solver/play/?mine={mine}&theirs={theirs}".format(**HARD))
        at = table.at
        assert ("is busy" in table.play("5"), table.at) == (True, at)


@pytest.mark.parametrize("script", ["#!/bin/sh\nkill -9 $$", None])
def test_a_child_that_dies_or_cannot_start_is_excused_and_tried_again(
    client, monkeypatch, tmp_path, caplog, script
):
    python = tmp_path / "python"
    if script:
        python.write_text(script)
        python.chmod(0o700)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", str(python))
        assert "stopped before it had an answer" in client.get("/solver/", HARD).text
        table = Sitting(client, "/solver/play/?mine={mine}&theirs={theirs}".format(**HARD))
        at = table.at
        assert ("stopped before" in table.play("5"), table.at) == (True, at)
    assert "child process failed" in caplog.text
    assert 'id="answer"' in client.get("/solver/", HARD).text


def test_the_budget_is_stated_and_hard_searches_are_throttled(client, monkeypatch):
    def give_up(position):
        raise TooHard

    monkeypatch.setattr(solving, "outlook_from_a_child", give_up)
    monkeypatch.setattr(solving, "HARD_SEARCHES", replace(solving.HARD_SEARCHES, tries=1))
    assert "1,500,000 nodes" in client.get("/solver/", HARD).text
    assert client.get("/solver/", HARD | {"loose_wings": "on"}).status_code == 429


def test_the_page_is_throttled(client, monkeypatch):
    monkeypatch.setattr(views, "QUESTIONS", replace(views.QUESTIONS, tries=2))
    statuses = [client.get("/solver/?mine=3&theirs=4").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
