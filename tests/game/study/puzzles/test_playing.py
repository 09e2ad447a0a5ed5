import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from game.solver.position import action_for, ending_of
from game.solver.search import Solver, perfect_play
from game.study.puzzles import audit, catalogue, progress, solving
from game.study.puzzles.models import PuzzleAttempt
from game.study.puzzles.playing.puzzle import PuzzleTable
from tests.game.study.puzzles.support import BAIT, PATH
from tests.game.study.support import Sitting
from tests.game.thinking.support import busy_pool
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db


def solve(table):
    table.play("6")
    table.send("pass")
    table.play("K")
    return table.play("3")


def outcome():
    attempt = PuzzleAttempt.objects.get()
    return attempt.is_clean, attempt.solved_on is not None


def test_a_visitor_solves_one_and_keeps_it_as_a_guest(client):
    table = Sitting(client, PATH)
    assert "Right so far" in table.play("6")
    assert not Player.objects.exists()
    table.send("pass")
    table.play("K")
    end = table.play("3")
    rating = PuzzleAttempt.objects.get(player__is_guest=True).rating
    assert f"Puzzle rating {rating} (+{rating - 1000}) · streak 1" in end
    assert f"/puzzles/{BAIT.id + 1}/" in end
    assert outcome() == (True, True)
    assert f"1 of {len(catalogue.labelled(BAIT.grade))} solved" in (
        client.get(f"/puzzles/{BAIT.grade}/").text
    )
    table.send("restart")
    solve(table)
    assert PuzzleAttempt.objects.get().rating == rating


def test_a_losing_move_is_played_on_explained_and_undone(client):
    table = Sitting(client, PATH)
    assert "After “K” they answer “2”, and are out within" in table.play("K")
    assert outcome() == (False, False)
    assert "They went out first" in table.send("why")
    assert "You lead" in table.send("undo")
    assert "Solved!" in solve(table)
    assert outcome() == (False, True)


def test_going_back_to_an_earlier_page_does_not_wipe_out_a_miss(client):
    Sitting(client, PATH).play("3")
    solve(Sitting(client, PATH))
    assert outcome() == (False, True)


def test_a_hint_picks_the_winning_move_and_costs_the_rating(client):
    table = Sitting(client, PATH)
    six = next(card for card in table.held if card[0] == "6")
    assert f'data-plays="{six}"' in table.send("hint")
    assert PuzzleAttempt.objects.get().rating < progress.FIRST_RATING


def prices(html):
    return re.findall(r'value="(hint|solution)".*?(?:class="price">(.*?)</small>)?</button>', html)


def test_the_buttons_name_the_price_of_help_until_it_is_paid(client):
    table, other = Sitting(client, PATH), Sitting(client, f"/puzzles/{BAIT.id + 1}/")
    after = table.send("hint")
    price = f"-{progress.FIRST_RATING - PuzzleAttempt.objects.get().rating} rating"
    assert set(prices(table.page)) == {("hint", price), ("solution", price)}
    for html in (after, client.get(PATH).text):
        assert set(prices(html)) == {("hint", ""), ("solution", "")}
    assert all(price for _, price in prices(client.get(other.path).text))


def test_a_hint_in_a_second_window_loses_the_first_windows_try():
    client = client_of(make_player())
    first, second = Sitting(client, PATH), Sitting(client, PATH)
    second.send("hint")
    solve(first)
    assert outcome() == (False, True)


def hint_as_a_guest(client, player):
    client.post("/logout/")
    Sitting(client, PATH).send("hint")
    client.post("/login/", {"username": player.nickname, "password": "a long secret"})


@pytest.mark.parametrize(
    "peek",
    [
        hint_as_a_guest,
        lambda client, player: client.get("/solver/?mine=K63&theirs=236"),
        lambda client, player: client.get("/analysis/?role=ending&mine=36K4&theirs=362&moves=4_P"),
    ],
)
def test_a_puzzle_whose_answer_the_browser_has_seen_moves_no_rating_or_streak(client, peek):
    player = make_player(password="a long secret")
    progress.note(player.pk, catalogue.puzzles()[1], timezone.now(), missed=False, solved=True)
    rating = progress.Progress(player.pk).rating
    client.force_login(player)
    table = Sitting(client, PATH)
    peek(client, player)
    assert "is not rated" in solve(table)
    own = progress.Progress(player.pk)
    assert (own.rating, own.streak, own.attempts[BAIT.id].is_clean) == (rating, 1, False)
    assert BAIT.id in own.solved
    assert list(audit.findings([player.pk])) == []


def test_a_seen_answer_is_forgotten_the_next_day(client, monkeypatch):
    client.get("/solver/?mine=36K&theirs=362")
    assert set(prices(client.get(PATH).text)) == {("hint", ""), ("solution", "")}
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    solve(Sitting(client, PATH))
    assert outcome() == (True, True)


def test_the_solution_solves_nothing_until_one_plays_it(client):
    table = Sitting(client, PATH)
    table.play("3")
    assert "6 → Pass → K → 3" in table.send("solution")
    table.send("undo")
    table.play("3")
    assert outcome() == (False, False)
    table.send("restart")
    solve(table)
    assert outcome() == (False, True)


def test_every_winning_move_is_accepted(rf):
    request, choices = rf.get("/"), 0
    request.user = make_player()
    for puzzle in list(catalogue.puzzles().values())[::100]:
        table, solver = PuzzleTable(request, puzzle), Solver(puzzle.position)
        position = table.start()
        while not table.is_over(position):
            winning = solver.winning_moves(ending_of(position.state))
            choices += len(winning) > 1
            *_, position = table.move(position, action_for(position.state, winning[-1]))
        assert (position.state.hands[0], position.marks) == ((), set())
    assert choices


def test_one_players_position_is_no_use_to_another():
    table = Sitting(client_of(make_player()), PATH)
    table.play("6")
    message = {"do": "pass", "at": table.at, "question": ""}
    answer = client_of(make_player()).post(PATH, message, content_type="application/json")
    assert answer["HX-Refresh"] == "true"


def test_the_front_page_and_the_rating_lead_to_puzzles(client):
    page = client.get("/puzzles/").text
    assert f"/puzzles/{catalogue.of_the_day(timezone.localdate()).id}/" in page
    assert "Play puzzle 1<" in page
    picked = client.get("/puzzles/next/").url
    assert abs(catalogue.puzzles()[int(picked.split("/")[2])].rating - 1000) < 20
    assert "/puzzles/next/" in Sitting(client, picked).send("solution")
    assert client.get("/puzzles/next/").url != picked


def test_a_theme_leads_on_to_its_next_puzzle(client):
    first, second = catalogue.labelled("break_bomb")[:2]
    path = f"/puzzles/{first.id}/?by=break_bomb"
    assert path in client.get("/puzzles/break_bomb/").text
    table = Sitting(client, path)
    assert 'value="reveal"' not in table.page
    assert f"/puzzles/{second.id}/?by=break_bomb" in table.send("solution")


@pytest.mark.parametrize("path", ["/puzzles/0/", "/puzzles/99999/", "/puzzles/nonsense/"])
def test_no_such_puzzle(client, path):
    assert client.get(path).status_code == 404


def test_a_busy_pool_costs_no_move_and_no_rating(client):
    table = Sitting(client, PATH)
    start = table.at
    with busy_pool():
        for said in (table.play("K"), table.send("hint"), table.send("solution")):
            assert "is busy" in said
    assert (table.at, PuzzleAttempt.objects.exists()) == (start, False)
    table.play("6")
    with busy_pool():  # the rest of the line came with the first answer
        assert "Right so far" in table.send("pass")
        solving._answers.clear()
        page = client.get(PATH, {"at": table.at})
    assert (page.status_code, "is busy" in page.text) == (503, True)


def test_the_length_of_the_perfect_line_says_who_wins_and_how_soon():
    for puzzle in list(catalogue.puzzles().values())[:300:30]:
        solver = Solver(start := puzzle.position)
        for position in (start, *map(start.after, start.moves())):
            line = perfect_play(position)
            assert len(line) % 2 == solver.wins(position)
            assert len(line) % 2 == 0 or len(line[::2]) == solver.turns_to_win(position)
