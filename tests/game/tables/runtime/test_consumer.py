"""Whole hands through a real server."""

import asyncio

import pytest

from accounts.models import Player
from game.hands.models import Hand
from tests.support.client import TableClient, Visitor
from tests.support.rooms import hurry_rooms


async def play_together(visitors, table_ids):
    clients = [await TableClient(*pair).connect() for pair in zip(visitors, table_ids, strict=True)]
    await asyncio.gather(*(client.play_hand() for client in clients))
    await asyncio.gather(*(client.close() for client in clients))
    return clients


def test_a_guest_plays_a_hand_against_bots_in_each_rule_set(site):
    hurry_rooms()
    for room in ("novice", "happy", "wild", "four-wilds"):
        visitor = Visitor(site.url)
        (client,) = asyncio.run(play_together([visitor], [visitor.sit(room)]))
        assert Player.objects.latest("pk").coins == 5000 + client.deltas[0] != 5000


@pytest.mark.parametrize("room", ["novice", "four-wilds"])
def test_three_people_share_a_table(site, room):
    hurry_rooms(bot_wait_s=60)
    visitors = [Visitor(site.url) for _ in range(3)]
    clients = asyncio.run(play_together(visitors, [visitor.sit(room) for visitor in visitors]))
    coins = [player.coins - 5000 for player in Player.objects.order_by("pk")]
    assert [client.deltas for client in clients] == [coins] * 3
    assert all(Hand.objects.get().randomness)
