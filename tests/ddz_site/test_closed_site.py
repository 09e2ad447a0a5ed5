"""A closed site shows a stranger nothing. Pages and sockets are found by walking their routes."""

import asyncio
import re

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test import Client
from django.urls import path

from ddz_site.serving import sockets
from ddz_site.urls import websocket_urlpatterns
from game.realtime import close_codes
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.runtime.process import tables
from tests.ddz_site.test_urls import paths
from tests.support.client import TableClient, Visitor
from tests.support.club import enrol, set_site
from tests.support.hands import store_hand
from tests.support.players import client_of, make_player, session_of
from tests.support.sockets import close_code, is_open

# Whoever opens another page to strangers must say so here too.
OPEN = {
    *("/entrance/", "/login/", "/logout/", "/admin/login/", "/i18n/setlang/"),
    *("/recover/", "/continue/1/"),
    *("/account/password/", "/account/recovery-code/", "/account/delete/"),
    *("/manifest.webmanifest", "/favicon.ico", "/robots.txt"),
}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("door", "stranger", "also_open"),
    [
        ("registered", lambda: make_player(is_guest=True), {"/register/"}),
        ("code", lambda: None, set()),
        ("approval", lambda: enrol(make_player(), "waiting"), {"/register/"}),
    ],
)
def test_every_page_sends_a_stranger_to_the_entrance(door, stranger, also_open):
    member, player = enrol(make_player("A Secret Name")), stranger()
    hand = store_hand([member])
    table_id = rooms.sit(tables, member, Room.objects.get(slug="novice"))
    set_site(door=door, notice_zh="A Secret Notice")
    assert "A Secret Notice" in client_of(member).get(f"/hands/{hand.slug}/").text
    every = [*paths(slug=hand.slug, table_id=table_id, pk=member.pk), "/no/such/page/", "/rules"]
    assert len(every) > 100
    client, answered = client_of(player) if player else Client(), set()
    for address in sorted(every, key="/logout/".__eq__):
        for response in (client.get(address), client.post(address)):
            assert not re.search(rb"A Secret|ws-connect", response.getvalue()), address
            if not response.get("Location", "").startswith("/entrance/"):
                answered.add(address)
    assert answered == OPEN | also_open


def test_only_a_consumer_that_keeps_the_door_may_have_a_route():
    careless = path("ws/new/", AsyncWebsocketConsumer.as_asgi())
    with pytest.raises(ImproperlyConfigured, match="ws/new/"):
        sockets.guarded([*websocket_urlpatterns, careless])


def test_every_socket_refuses_a_stranger_and_ends_for_one_who_becomes_one(site):
    member, leaver = enrol(make_player()), enrol(make_player())
    table_id = rooms.sit(tables, member, Room.objects.get(slug="novice"))
    routes = [str(route.pattern) for route in websocket_urlpatterns]
    routes.remove(sockets.PROGRAMS_PATH[1:])  # it goes by a token: see tests/game/programs
    addresses = [f"/{re.sub('<.*?>', table_id, route)}?topics=notices+halls" for route in routes]
    assert len(addresses) >= 3
    visitors = stranger, staying, leaving = [Visitor(site.url) for _ in range(3)]
    staying.set_cookie("sessionid", session_of(member))
    leaving.set_cookie("sessionid", session_of(leaver))

    async def open_all(visitor):
        return [await TableClient(visitor, None).connect(address) for address in addresses]

    def close_the_site():
        enrol(leaver, "refused")
        set_site(door="code")
        connection.close()

    async def run():
        of_stranger, of_member, of_leaver = [await open_all(each) for each in visitors]
        for socket in (*of_stranger, *of_member, *of_leaver):
            assert await is_open(socket)
        await asyncio.to_thread(close_the_site)
        for socket in (*of_stranger, *of_leaver):
            assert await close_code(socket) == close_codes.SHUT_OUT
        for late in (*await open_all(stranger), *await open_all(leaving)):
            assert not await is_open(late)
            assert (late.frames, late.socket.close_code) == ([], close_codes.SHUT_OUT)
        for socket in (*of_member, *await open_all(staying)):
            assert await is_open(socket)

    asyncio.run(run())
