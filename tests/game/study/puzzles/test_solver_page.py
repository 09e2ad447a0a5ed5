import re
from functools import partial

import pytest

from game.solver.search import exact_outlook
from game.study.puzzles import solving
from tests.game.study.support import Sitting
from tests.game.thinking.support import busy_pool, dying_workers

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
        ({"mine": "3<z", "theirs": "2"}, "Not a card: &lt;Z."),
        ({"mine": "34BJ", "theirs": "2"}, "BJ can be read in two ways"),
        ({"mine": "34BJ", "theirs": "对0 D"}, "Read as <b>Big joker 10 10</b>"),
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


def test_a_position_is_searched_only_once(client):
    with busy_pool():
        assert "is busy" in client.get("/solver/", HARD).text
    assert 'id="answer"' in client.get("/solver/", HARD).text
    with busy_pool():
        assert 'id="answer"' in client.get("/solver/", HARD).text


@pytest.mark.parametrize(
    ("trouble", "said"), [(busy_pool, "is busy"), (dying_workers, "could not finish")]
)
def test_trouble_in_the_pool_is_excused_and_leaves_the_move_unmade(client, trouble, said):
    with trouble():
        assert said in client.get("/solver/", HARD).text
        table = Sitting(client, "/solver/play/?mine={mine}&theirs={theirs}".format(**HARD))
        at = table.at
        assert (said in table.play("5"), table.at) == (True, at)
    assert 'id="answer"' in client.get("/solver/", HARD).text


def test_a_long_search_follows_a_short_one_and_its_budget_is_stated(client, monkeypatch):
    monkeypatch.setattr(solving, "NODES_OF_A_SHORT_SEARCH", 10)
    assert winning(client.get("/solver/", {"mine": "3344", "theirs": "5"}).text) == ["33", "44"]
    monkeypatch.setattr(solving, "fullest_outlook", partial(exact_outlook, most_nodes=10))
    assert "1,500,000 nodes" in client.get("/solver/", HARD).text
