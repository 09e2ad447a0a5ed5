import asyncio
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connections
from django.test import Client

from ddz_site.serving import sockets, visitors
from game.realtime.socket_limits import ACCOUNT_OPENINGS, Openings
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.runtime import process
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def reads(monkeypatch):
    """Lists the reads, which are made on the test's own connection."""
    made, own = [], connections["default"]

    async def run(read, keys):
        made.append(keys)
        connections["default"] = own
        return read(keys)

    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    hub = SimpleNamespace(for_newcomers=SimpleNamespace(run=run), openings=Openings())
    monkeypatch.setattr(process, "_hub", hub)
    return made


def scope_with(key):
    return {"path": "/", "headers": [(b"cookie", f"sessionid={key}".encode())]}


def scope_of(player):
    (client := Client()).force_login(player)
    return scope_with(client.session.session_key)


def test_a_crowd_is_read_at_once_and_only_a_real_session_names_a_player(reads):
    player, known = make_player(), visitors.Visitors()
    own = [scope_of(player), scope_of(player)]
    others = [scope_with(Client().session.session_key), scope_with("x")]
    others += [scope_with(f"{number:032}") for number in range(100)]

    async def run():
        found = await asyncio.gather(*map(known.player_id, own + others))
        return [*found, await known.player_id(own[0])]

    assert asyncio.run(run()) == [player.pk] * 2 + [None] * 102 + [player.pk]
    assert len(reads) == 1


def test_only_a_few_sockets_of_a_player_with_a_seat_go_first(reads):
    seated, known = make_player(), visitors.Visitors()
    rooms.sit(process.tables, seated, Room.objects.get(slug="novice"))
    scopes = [scope_of(make_player()), scope_with("x" * 32), *[scope_of(seated)] * 500]

    async def run():
        return await asyncio.gather(*(sockets._may_go_first(scope, known) for scope in scopes))

    unseated, stranger, *own = asyncio.run(run())
    assert (unseated, stranger) == (False, False)
    assert ACCOUNT_OPENINGS[0] <= sum(own) < 100


def test_without_a_database_a_player_keeps_the_right_to_go_first(reads, monkeypatch):
    def fail(keys):
        raise OperationalError

    monkeypatch.setattr(visitors, "_read_seats", fail)
    assert asyncio.run(visitors.Visitors().holds_a_seat(1))
