"""The ways into a private table."""

from dataclasses import replace
from random import Random

import pytest

from accounts.models import Player
from game.private.live_match import match_of
from game.private.views.forms import CodeForm
from game.private.views.tables import WRONG_CODES
from game.rooms.models import Room
from game.tables.models import Claim
from tests.game.private.support import form_data, join, make_table

pytestmark = pytest.mark.usefixtures("pages")


@pytest.mark.parametrize(
    "typed",
    ["012345", " 012 345 ", "012-345", "０１２\u3000３４５", "012\u200b345", "0 1 2 3 4 5\n"],
)
def test_a_code_is_read_as_people_type_it(typed):
    form = CodeForm({"code": typed})
    assert form.is_valid()
    assert form.cleaned_data["code"] == "012345"


@pytest.mark.parametrize("typed", ["", "12345", "1234567", "12345a", "٠١٢٣٤٥", "12345\0"])
def test_anything_else_is_no_code(typed):
    assert not CodeForm({"code": typed}).is_valid()


def test_two_tables_never_share_a_code(world):
    world.tables.random = Random(1)
    first = make_table(world)
    world.tables.random = Random(1)
    assert match_of(make_table(world).table).code != match_of(first.table).code


def test_a_stranger_is_seated_as_a_guest_by_one_press_but_not_by_a_link_preview(world, client):
    host = make_table(world)
    link = f"/tables/{host.table_id}/join/"
    assert host.player.nickname in client.get(link).text
    assert Player.objects.count() == 1
    assert client.post(link, follow=True).context["seat"] == 1
    assert Claim.objects.get(player__is_guest=True).table_id == host.table_id


def test_a_full_table_offers_the_queue_or_watching_and_makes_no_guest(world, client):
    host = make_table(world)
    join(host), join(host)
    page = client.post("/friends/code/", {"code": match_of(host.table).code}, follow=True)
    assert ("Join the queue" in page.text, "Only watch</a>" in page.text) == (True, True)
    assert Player.objects.count() == 3


def test_a_closed_tables_code_leads_nowhere(world, client):
    host = make_table(world)
    host.leave()
    page = client.post("/friends/code/", {"code": match_of(host.table).code})
    assert "No open table has that code" in page.text


def test_guessing_codes_is_throttled(world, client):
    host = make_table(world)
    right = {"code": match_of(host.table).code}
    wrong = {"code": f"{(int(right['code']) + 1) % 10**6:06}"}
    assert client.post("/friends/code/", right).status_code == 302
    for _ in range(WRONG_CODES.tries):
        assert client.post("/friends/code/", wrong).status_code == 200
    assert client.post("/friends/code/", right).status_code == 429


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"mode": "happy", "wild": "card"}, "wild"),
        ({"hands": 0}, "hands"),
        ({"play_s": ""}, "play_s"),
    ],
)
def test_impossible_options_are_named_and_the_rest_kept(world, client, choices, field):
    form = client.post("/friends/", form_data(rate=77, **choices)).context["form"]
    assert (list(form.errors), form["rate"].value()) == ([field], "77")
    assert not Claim.objects.exists()


def test_a_rooms_table_has_no_invitation(world, client):
    table_id = world.sit().table_id
    assert client.post(f"/tables/{table_id}/join/").status_code == 404
    assert client.get(f"/tables/{table_id}/join/").status_code == 404


def test_only_public_tables_are_listed_for_watching(world, client):
    host = make_table(world)
    join(host), join(host)
    public = world.deal()[0]
    assert host.table.running_hand
    assert [table.id for table in client.get("/watch/").context["tables"]] == [public.table_id]


@pytest.mark.parametrize(
    ("preset", "room"),
    [
        ("sheet", "novice"),
        ("common", "common"),
        ("happy", "happy"),
        ("wild", "four-wilds"),
        ("clumped", "clumped"),
    ],
)
def test_a_preset_has_its_rooms_rules_and_is_remembered(world, client, preset, room):
    chosen = client.get("/friends/", {"preset": preset}).context["form"].initial
    table_id = client.post("/friends/", chosen | {"hands": 9}).url.split("/")[2]
    assert world.tables.read(table_id).setup.rules == replace(
        Room.objects.get(slug=room).rules, rate=1
    )
    again = client.get("/friends/").context
    assert [slug for slug, _, is_chosen in again["presets"] if is_chosen] == [preset]
    assert again["form"].initial["hands"] == 9
