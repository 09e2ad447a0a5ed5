"""Sets the benchmark's site up through its database: a room, players and their sessions."""

import secrets
from types import SimpleNamespace

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from game import slugs
from game.hands.models import Hand, HandAction
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.play import deadlines
from game.tables.state.changing import Tables
from tests.support.client import TableClient
from tests.support.players import make_player

ACTIONS_PER_STORED_HAND = 50


def open_room(*, with_bots):
    """Its clocks are long, because the benchmark decides when each table moves."""
    return Room.objects.create(
        slug=f"bench-{slugs.new_slug()}",
        name_zh="压测场",
        name_en="Benchmark",
        play_s=300,
        auction_s=300,
        other_s=300,
        idle_s=600,
        bot_level="master",
        bot_wait_s=0 if with_bots else None,
    )


@transaction.atomic
def seat_people(url, room, count):
    """Returns their clients, in seat order."""
    clients = []
    for _ in range(count):
        player, browser = make_player(secrets.token_hex(6), coins=10_000_000), Client()
        browser.force_login(player)
        name = settings.SESSION_COOKIE_NAME
        visitor = SimpleNamespace(url=url, cookies={name: browser.cookies[name].value})
        clients.append(TableClient(visitor, rooms.sit(Tables(deadlines.outlook_of), player, room)))
    return clients


def store_old_actions(count):
    """Void hands that only fill the tables and their indexes."""
    filler = {"rules": {}, "deal": {}, "seat_labels": [], "randomness": []}
    entry = {"seat": 0, "do": "play", "cards": "3S 3H"}
    for _ in range(0, count, 100 * ACTIONS_PER_STORED_HAND):
        with transaction.atomic():
            hands = Hand.objects.bulk_create(
                Hand(slug=slugs.new_slug(), status="void", started_at=timezone.now(), **filler)
                for _ in range(100)
            )
            HandAction.objects.bulk_create(
                HandAction(hand=hand, number=number, entry=entry, at_ms=0)
                for hand in hands
                for number in range(ACTIONS_PER_STORED_HAND)
            )
