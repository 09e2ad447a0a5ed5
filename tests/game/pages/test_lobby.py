import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.daily.models import DailySettings
from game.hands.models import Hand
from game.ranked.models import RankedSettings
from game.rooms.halls import HALLS
from game.rooms.models import Room
from game.tables.models import TableRow
from tests.game.tables.conftest import damaged_world, pages, world
from tests.game.tables.world import Seated
from tests.support.news import OpenPage
from tests.support.players import client_of, make_player

__all__ = ["damaged_world", "pages", "world"]


def tiles_in(page):
    return re.findall(r'class="tile" data-tile="(\w+)"', page.text)


def rooms_in(client, hall):
    return re.findall(r'id="room-([\w-]+)"', client.get(f"/rooms/{hall}/").text)


def test_every_room_on_offer_lies_behind_one_tile(world, client):
    found = {hall: rooms_in(client, hall) for hall in tiles_in(client.get("/")) if hall in HALLS}
    assert found["classic"] == ["novice", "regular", "expert", "common"]
    assert (found["wild"], found["clumped"]) == (["wild", "four-wilds"], ["clumped"])
    everywhere = [slug for slugs in found.values() for slug in slugs]
    assert sorted(everywhere) == sorted(Room.objects.values_list("slug", flat=True))
    assert client.get("/rooms/mahjong/").status_code == 404


def test_what_the_operator_has_closed_has_no_tile(world, client):
    before = set(tiles_in(client.get("/")))
    Room.objects.filter(slug__in=["clumped", "wild"]).update(is_offered=False)
    RankedSettings(is_on=False).save(), DailySettings(is_on=False).save()
    assert before - set(tiles_in(client.get("/"))) == {"clumped", "ranked", "daily"}
    assert "No room of this kind" in client.get("/rooms/clumped/").text


def test_a_tile_counts_the_people_in_all_its_rooms_as_they_come(world):
    player = make_player()
    page = OpenPage(client_of(player).get("/"), player)
    page.news()
    world.sit(), world.sit(room="common")
    assert 'id="head-count-classic">2 playing' in page.news()


@pytest.mark.parametrize("level", ["easy", "master"])
def test_a_newcomer_plays_bots_of_any_level_for_no_coins(world, level):
    browser = client_of(player := make_player(coins=0))
    path = browser.post("/play/bots/", {"level": level}).url
    assert browser.post("/play/bots/", {"level": level}).url == path  # a double tap
    seated = Seated(world, player, TableRow.objects.get().pk)
    seated.connect()
    world.wait(5000)
    assert [who.bot_level for who in seated.table.seats[1:]] == [level] * 2
    assert seated.table.running_hand
    assert not Hand.objects.get().is_for_coins


def test_an_unknown_level_of_bot_opens_no_table(world, client):
    assert client.post("/play/bots/", {"level": "god"}).status_code == 400
    assert not TableRow.objects.exists()


def test_a_newcomer_may_enter_a_room_of_every_kind(world, client):
    for hall in HALLS:
        offers = client.get(f"/rooms/{hall}/").context["offers"]
        assert None in [offer.obstacle for offer in offers], hall
    assert "Needs level" not in client.get("/rooms/wild/").text


def test_the_upgrade_lowers_the_level_only_of_rooms_that_are_as_shipped(world):
    upgrade = import_module("game.migrations.0012_every_kind_at_level_one").open_at_level_one
    rooms = Room.objects.filter(slug__in=["four-wilds", "clumped"]).order_by("slug")
    for edit, level in [({"least_level": 3}, 3), ({"rate": 50}, 2)]:
        rooms.update(least_level=2)
        rooms.filter(slug="clumped").update(**edit)
        upgrade(apps, SimpleNamespace(connection=connection))
        assert [room.least_level for room in rooms.all()] == [level, 1]


def test_one_switch_allows_four_with_two_in_all_rooms_and_the_pages_follow(world, client):
    operator = client_of(make_player(is_staff=True, is_superuser=True))
    for is_on in (True, False):
        operator.post("/admin/game/roomsettings/1/change/", {"is_lenient": "on"} if is_on else {})
        rules = world.deal()[0].state.rules
        assert (rules.four_with_two, rules.loose_wings) == (is_on, is_on)
        assert ("No four with two" not in client.get("/rooms/classic/").text) == is_on
        assert ("every coin room allows" in client.get("/rules/").text) == is_on
        assert Room.objects.get(slug="common").rules.four_with_two
