from django.utils import timezone

from game.hands.careers import day_of
from game.rooms.models import Room
from game.study.puzzles import catalogue, progress
from tests.game.tables.conftest import damaged_world, pages, world
from tests.support.hands import store_loss
from tests.support.news import OpenPage
from tests.support.players import client_of, make_player

__all__ = ["damaged_world", "pages", "world"]


def test_a_stranger_is_welcomed_and_a_regular_is_offered_the_last_room(world, client):
    player = make_player()
    assert "no need to sign up" in client.get("/").text
    assert "Quick start" in client_of(player).get("/").text
    store_loss(player), store_loss(player, venue="private")
    page = client_of(player).get("/").text
    assert "no need to sign up" not in page
    assert "Play again <small>Novice</small>" in page
    Room.objects.update(least_coins=10**6)
    assert "Quick start" in client_of(player).get("/").text


def test_the_puzzles_tile_is_ticked_once_the_puzzle_of_the_day_is_solved(world):
    store_loss(player := make_player())
    puzzle = catalogue.of_the_day(day_of(timezone.now()))
    assert "</svg> One a day" not in client_of(player).get("/").text
    progress.note(player.pk, puzzle, timezone.now(), missed=False, solved=True)
    assert "</svg> One a day" in client_of(player).get("/").text


def test_the_dot_goes_when_all_is_claimed(world):
    store_loss(player := make_player())
    client = client_of(player)
    for path in ("/", "/tasks/", f"/players/{player.pk}/"):
        assert "something to claim" in client.get(path).text
    page = client.post("/tasks/claim-all/", {"next": "/"}, follow=True)
    assert ("You received" in page.text, "has-dot" in page.text) == (True, False)


def test_who_is_online_comes_and_goes_and_nobody_is_not_shown(world):
    store_loss(player := make_player())
    friend, attendance = make_player("<Ann>"), world.tables.attendance
    attendance.arrive("mine", player.pk)
    attendance.store(world.now_ms)
    lobby = client_of(player).get("/")
    assert "Online now" not in lobby.text
    page = OpenPage(lobby, player)
    attendance.arrive("hers", friend.pk)
    attendance.store(world.now_ms)
    assert "&lt;Ann&gt;" in page.news()
    attendance.depart("hers")
    attendance.store(world.now_ms + 5000)
    assert page.news() == '<div id="online" class="live-part"></div>'
