"""The lobby, and the ways to and from a table."""

import pytest
from django.test import Client

from accounts.models import Player
from game.rooms.models import Room
from game.tables.models import Claim
from tests.accounts.support import PASSWORD, client_of
from tests.support.news import OpenPage
from tests.support.players import make_player

pytestmark = pytest.mark.usefixtures("pages")


def page_of(person):
    return f"/tables/{person.table_id}/"


def test_quick_start_seats_a_visitor_as_a_guest_once(world, client):
    first, again = (client.post("/play/").url for _ in range(2))
    claim = Claim.objects.get()
    assert first == again == f"/tables/{claim.table_id}/"
    assert (claim.player.is_guest, claim.table.room.slug) == (True, "novice")
    assert client.get(first).context["seat"] == 0


def test_the_lobby_counts_heads_and_says_why_a_room_is_shut(world, client):
    world.sit(), world.sit(), world.sit(room="happy")
    lobby = client.get("/rooms/classic/")
    doors = {door.room.slug: door for door in lobby.context["offers"]}
    assert [doors[slug].head_count for slug in ("novice", "regular")] == [2, 0]
    assert (doors["novice"].obstacle, "Needs level 3" in lobby.text) == (None, True)
    counts = OpenPage(lobby).news()
    assert [counts.count(f">{n} playing") for n in (2, 1, 0)] == [1, 0, 0]
    assert Player.objects.count() == 3, "looking made a guest"


@pytest.mark.parametrize(
    ("path", "coins", "reason"),
    [
        ("/rooms/regular/enter/", 5000, "Needs level 3"),
        ("/rooms/happy/enter/", 499, "Needs 500 coins"),
        ("/rooms/wild/enter/", 5000, "This room is closed."),
        ("/play/", 10, "Needs 200 coins"),
    ],
)
def test_a_refusal_at_the_door_names_its_cause(world, path, coins, reason):
    Room.objects.filter(slug="wild").update(is_offered=False)
    answer = client_of(make_player(coins=coins)).post(path, follow=True)
    assert [reason in str(message) for message in answer.context["messages"]] == [True]
    assert not Claim.objects.exists()


@pytest.mark.parametrize("path", ["leave/", "change/"])
def test_a_stranger_changes_nothing_at_a_table(world, client, path):
    ann = world.deal()[0]
    version = ann.table.version
    for stranger in (client, client_of(make_player())):
        assert stranger.get(page_of(ann) + path).status_code == 405
        assert stranger.post(f"/tables/nosuchtable/{path}").status_code == 404
        stranger.post(page_of(ann) + path)
    assert ann.table.version == version


def test_changing_table_seats_the_player_elsewhere_but_never_ends_a_hand(world):
    ann, *others = people = world.deal()
    browser = client_of(ann.player)
    assert browser.post(page_of(ann) + "change/").url == page_of(ann)
    assert (ann.occupant.absence.escapes, ann.occupant.absence.has_left) == (0, False)
    world.play(people)
    for each in others:
        each.ready()
    first, again = (browser.post(page_of(ann) + "change/").url for _ in range(2))
    assert first == again == f"/tables/{ann.claim.table_id}/" != page_of(ann)


def test_logging_in_or_entering_any_room_returns_a_player_to_the_hand(world):
    ann = world.sit(make_player("Ann", password=PASSWORD))
    world.wait(6000)
    client_of(ann.player).post(page_of(ann) + "leave/")
    assert ann.occupant.absence.escapes == 1
    browser = Client()
    landing = browser.post("/login/", {"username": "Ann", "password": PASSWORD}, follow=True)
    assert landing.request["PATH_INFO"] == page_of(ann)
    assert browser.get("/").context["busy_at"] == page_of(ann)
    ways = [browser.post("/rooms/happy/enter/"), browser.post("/play/"), browser.get("/resume/")]
    assert [way.url for way in ways] == [page_of(ann)] * 3


def test_the_lock_page_says_why_and_lets_the_player_back_when_the_hand_ends(world):
    ann, *others = world.lead()
    browser = client_of(ann.player)
    for _ in range(4):
        ann.connect()
        ann.leave()
    assert browser.get(page_of(ann)).url == browser.post("/play/").url == "/locked/"
    assert "four times in one hand" in browser.get("/locked/").text
    page = OpenPage(browser.get("/locked/"), ann.player)
    assert page.summons() is None
    world.play(others)
    assert page.summons() == "/"
    assert browser.get("/locked/").url == "/"
    assert browser.post("/play/").url.startswith("/tables/")


def test_a_player_whose_seat_has_lapsed_is_shown_the_result_and_a_way_to_play_again(world, pages):
    [ann] = world.deal(people=1)
    while not ann.table.hands_played:
        world.wait_for(lambda: ann.table.running_hand)
        world.play([ann])
    slug, path = ann.table.hand.slug, f"/tables/{ann.table_id}/"
    ann.disconnect()
    world.wait(11_000)
    page = client_of(ann.player).get(path, follow=True).text
    assert [each in page for each in ("your last hand", slug, "/rooms/novice/enter/")] == [True] * 3
    strangers = client_of(make_player()).get(path).text
    assert ("This table has closed" in strangers, "data-delta" in strangers) == (True, False)


def test_no_page_that_a_form_returns_breaks_a_change_of_language(world, client):
    client.post("/friends/code/", {"code": "000000"})
    page = client.post("/i18n/setlang/", {"language": "en", "next": "/friends/code/"}, follow=True)
    assert (page.status_code, page.redirect_chain[-1][0]) == (200, "/friends/")
