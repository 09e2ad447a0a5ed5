"""The topics of the lobby, and of the pages around it."""

from collections.abc import Iterator

from django.utils import timezone

from game.friends import ties
from game.pages import home, lobby, tiles
from game.realtime.topics import Edition, Part, Reader
from game.rooms import venue as rooms
from game.rooms.halls import hall_of
from game.rooms.models import Room
from game.tables.topics import claim_of, player_of


def balance(edition: Edition, reader: Reader) -> Iterator[Part]:
    if reader.player_id:
        player = player_of(edition, reader)
        key = (player.coins, player.level)
        yield Part("balance", key, "parts/own_figures.html", lambda: {"user": player})


def halls(edition: Edition, reader: Reader) -> Iterator[Part]:
    for tile in tiles.of_halls(edition.once(_all_rooms), edition.once(rooms.head_counts)):
        context = {"place": tile.slug, "count": tile.head_count}
        yield Part(f"count-{tile.slug}", tile.head_count, "rooms/head_count.html", context.copy)


def rooms_of_a_hall(edition: Edition, reader: Reader) -> Iterator[Part]:
    player, counts = player_of(edition, reader), edition.once(rooms.head_counts)
    for room in edition.once(_all_rooms):
        if hall_of(room).slug == reader.subject:
            offer = lobby.Offer(room, counts.get(room.pk, 0), room.obstacle(player, edition.now))
            context = {"offer": offer, "place": room.pk, "count": offer.head_count}
            entrance = offer.obstacle and str(offer.obstacle)
            yield Part(f"count-{room.pk}", offer.head_count, "rooms/head_count.html", context.copy)
            yield Part(f"entrance-{room.pk}", entrance, "rooms/entrance.html", context.copy)


def own_state(edition: Edition, reader: Reader) -> Iterator[Part]:
    if reader.player_id:
        player, claim = player_of(edition, reader), claim_of(edition, reader)
        seat = claim and (claim.table_id, claim.tournament_id, claim.is_locked)
        purse = (player.coins, player.coins_held, timezone.localdate(edition.now))
        yield Part(
            "own-state",
            (player.pk, reader.csrf_token, seat, purse),
            "pages/lobby/own_state.html",
            lambda: {"csrf_token": reader.csrf_token, **lobby.own_state(player, reader.path)},
        )


def who_is_online(edition: Edition, reader: Reader) -> Iterator[Part]:
    if reader.player_id:
        cut_off = edition.for_each(ties.cut_off_from)[reader.player_id]
        faces = home.others_among(edition.once(home.faces_online), {reader.player_id, *cut_off})
        yield Part("online", faces, "pages/lobby/online.html", lambda: {"faces": faces})


def _all_rooms() -> list[Room]:
    # Closed rooms too, since a page may still show one.
    return list(Room.objects.all())


TOPICS = {
    "balance": balance,
    "halls": halls,
    "rooms": rooms_of_a_hall,
    "own_state": own_state,
    "online": who_is_online,
}
