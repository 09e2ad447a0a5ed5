"""The solver, which is the board with two open hands."""

import pytest

from game.study.board import advice
from tests.game.study.board.support import choices, link, walk_of
from tests.game.thinking.support import busy_pool, dying_workers

HARD = {"mine": "33578TTJKA", "theirs": "44699JQQ2R"}


def winning(page):
    return [move for move, (_, text) in choices(page).items() if "Wins" in text]


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ({"mine": "１０ 10，a", "theirs": "大王"}, ["TT"]),
        ({"mine": "2", "theirs": "34", "beat": "55"}, ["Pass"]),
        ({"mine": "333345", "theirs": "BR", "four_with_two": "on"}, ["333354"]),
        ({"mine": "33344455", "theirs": "BR", "loose_wings": "on"}, ["44433355"]),
    ],
)
def test_it_shows_the_winning_moves(client, typed, moves):
    page = client.get("/solver/", typed).text
    assert (winning(page), ">Exact<" in page) == (moves, True)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"mine": "34", "theirs": "2"}, "no move wins"),
        ({"mine": "3<z", "theirs": "2"}, "Not a card: &lt;Z."),
        ({"mine": "34BJ", "theirs": "2"}, "BJ can be read in two ways"),
        ({"mine": "34BJ", "theirs": "对0 D"}, 'data-card="RJ"'),
        ({"mine": "TTTR", "theirs": "TTR"}, "Too many: 10 10 10 10 10, Big joker Big joker."),
        ({"mine": "3"}, "needs at least one card"),
        ({"mine": "333444555666777888999", "theirs": "2"}, "at most 20 cards"),
        ({"mine": "3" * 201, "theirs": "2"}, "at most 200 characters"),
        ({"mine": "3", "theirs": "4", "beat": "5 6"}, "5 6 is no combination"),
    ],
)
def test_it_says_what_is_wrong(client, typed, said):
    assert said in client.get("/solver/", typed).text


def test_both_seats_are_played_to_the_end_and_back(client):
    page = client.get("/solver/", {"mine": "33 a", "theirs": "4", "beat": "k"}).text
    assert winning(page) == ["A"]
    theirs = client.get(choices(page)["Pass"][0]).text
    assert "They went out first" in client.get(choices(theirs)["4"][0]).text
    page = client.get(link(theirs, "Back<")).text
    for move in ("A", "Pass", "33"):
        page = client.get(choices(page)[move][0]).text
    assert "You went out first" in page


def test_a_position_is_searched_only_once(client):
    with busy_pool():
        assert "is busy" in client.get("/solver/", HARD).text
    with dying_workers():
        assert "could not finish" in client.get("/solver/", HARD).text
    assert 'id="answer"' in client.get("/solver/", HARD).text
    with busy_pool():
        assert 'id="answer"' in client.get("/solver/", HARD).text


def test_a_long_search_follows_a_short_one_and_its_budget_is_stated(client, monkeypatch):
    monkeypatch.setattr("game.study.board.views.ask", lambda request, work, kind: work())
    monkeypatch.setattr(advice, "NODES_OF_A_SHORT_SEARCH", 10)
    assert winning(client.get("/solver/", {"mine": "3344", "theirs": "5"}).text) == ["33", "44"]

    three = {"role": "landlord", "mine": "3344", "theirs": "5", "previous": "6"}
    page = client.get("/analysis/", three).text
    assert (">Estimate<" in page, winning(page)) == (True, [])
    assert sorted(winning(client.get(link(page, "Work it out")).text)) == ["33", "44"]

    monkeypatch.setattr(advice, "MOST_NODES", 10)
    page = client.get("/solver/", HARD).text
    assert "too hard: the search stops after 1,500,000" in page
    assert ("Make the top move" in page, "5" in choices(page)) == (False, True)


def test_every_winning_move_is_listed():
    position = walk_of({"role": "ending", "mine": "3344556677889TJQKABR", "theirs": "3"}).position
    assert advice.advice_on(position).winning > advice.MOST_ADVISED
