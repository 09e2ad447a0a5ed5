"""Pictures, link previews and the ready message."""

import html
import re

import pytest
import segno
from django.test import Client

from game.private.live_match import match_of
from game.study.puzzles import catalogue
from tests.game.private.support import make_table
from tests.game.tables.conftest import damaged_world, pages, world
from tests.support.club import set_site
from tests.support.hands import store_hand, store_void_hand
from tests.support.players import client_of, make_player

__all__ = ["damaged_world", "pages", "world"]
pytestmark = pytest.mark.usefixtures("pages")


def preview(path):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<]*)">', Client().get(path).text)
    return {name: html.unescape(content) for name, content in tags}


@pytest.mark.parametrize("venue", ["room", "private"])
def test_a_hands_picture_has_its_result_and_only_a_public_one_leads_to_it(world, venue):
    player = make_player("</script>")
    hand = store_hand([player], venue=venue, landlord=1, winner=0)
    response = Client().get(f"/hands/{hand.slug}/picture/")
    picture, seats = response.context["picture"], hand.seats.order_by("-is_landlord", "seat")
    assert response.text.count("</script>") == 1
    assert picture["title"] == "The farmers won"
    assert [(row["name"], row["figure"], len(row["cards"])) for row in picture["rows"]] == [
        (seat.name, f"{seat.delta:+,}", 20 if seat.is_landlord else 17) for seat in seats
    ]
    link = f"http://testserver/hands/{hand.slug}/" if venue == "room" else "http://testserver/"
    assert picture["code"] == segno.make(link, micro=False).png_data_uri(scale=6, border=2)
    void = store_void_hand([player], venue=venue)
    assert Client().get(f"/hands/{void.slug}/picture/").status_code == 404


def test_an_invitation_is_a_ready_message_and_has_a_preview(world, settings):
    settings.PUBLIC_URL = "http://cards.test"
    host = make_table(world, make_player('"Ann"'), hands=6)
    path, code = f"/tables/{host.table_id}/join/", match_of(host.table).code
    page = client_of(host.player).get(f"/tables/{host.table_id}/").text
    message = re.search(r'id="invitation-message"[^>]*>([^<]*)', page)[1].splitlines()
    assert message[2:] == [f"Code: {code}", f"http://cards.test{path}"]
    assert "6 hands" in message[1]
    shown = preview(path)
    assert (shown["title"], shown["description"]) == ('"Ann" invites you to a game', message[1])
    assert shown["image"].startswith("http://cards.test/static/img/app/512.")
    host.leave()
    assert preview(path)["title"] == "This table has closed."


def test_previews_name_a_public_hands_players_and_spoil_nothing(world, monkeypatch):
    player = make_player("Ann")
    public, private = (store_hand([player], venue=venue) for venue in ("room", "private"))
    names = [seat.name for seat in public.seats.order_by("seat")]
    plain = "Watch the hand, move by move."
    assert preview(f"/hands/{public.slug}/")["description"] == " · ".join([*names, plain])
    assert preview(f"/hands/{private.slug}/")["description"] == plain
    puzzle = catalogue.Puzzle(1, "3TTA", "45K", "3", 0, (catalogue.Theme.BAIT,))
    monkeypatch.setattr(catalogue, "puzzles", lambda: {1: puzzle})
    shown = preview("/puzzles/1/")
    assert shown["title"] == "Puzzle 1: can you go out first?"
    assert shown["description"] == "Beginner · You lead with A 10 10 3, against K 5 4."


def test_what_is_shared_bears_the_sites_own_name(world):
    set_site(name_en="Oak & Elm")
    host = make_table(world)
    client, hand = client_of(host.player), store_hand([make_player()])
    assert ">Oak &amp; Elm · Come and play!" in client.get(f"/tables/{host.table_id}/").text
    assert preview(f"/tables/{host.table_id}/join/")["site_name"] == "Oak & Elm"
    assert client.get(f"/hands/{hand.slug}/picture/").context["picture"]["site"] == "Oak & Elm"
