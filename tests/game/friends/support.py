from django.utils import timezone

from game.friends import ties
from tests.support.players import make_player

HTMX = {"HX-Request": "true"}


def befriend(player, name=None):
    friend = make_player(name, experience=100)
    ties.ask(player.pk, friend.pk, timezone.now())
    ties.accept(friend.pk, player.pk, timezone.now())
    return friend


def come_online(world, *players):
    for player in players:
        world.tables.attendance.arrive(player.pk, player.pk)
    world.tables.attendance.store(world.now_ms)


def tap(client, other, deed):
    return client.post(f"/players/{other.pk}/tie/", {"do": deed}, headers=HTMX)
