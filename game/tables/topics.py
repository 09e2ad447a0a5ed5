"""The topics about tables, and the reader's player and seat, which other topics need too."""

from collections.abc import Collection, Iterator

from django.urls import reverse

from accounts.club import maintenance
from accounts.models import Player
from game.realtime.topics import Edition, Part, Reader, summons
from game.tables.models import Claim
from game.tables.play import downtime
from game.tables.seating import admission
from game.tables.views import watching


def player_of(edition: Edition, reader: Reader) -> Player:
    """Return the reader's player, or the guest that a visitor would become."""
    found = edition.for_each(_players).get(reader.player_id)
    return found or edition.once(admission.would_be_guest)


def claim_of(edition: Edition, reader: Reader) -> Claim | None:
    return edition.for_each(Claim.objects.in_bulk).get(reader.player_id)


def _players(ids: Collection[int]) -> dict[int | None, Player]:
    return Player.objects.only(*admission.PLAYER_FIELDS, "coins_held").in_bulk(ids)


def tables_to_watch(edition: Edition, reader: Reader) -> Iterator[Part]:
    listed = edition.once(watching.listed_tables)
    yield Part("watch", listed, "tables/live_tables.html", lambda: {"tables": listed})


def lock(edition: Edition, reader: Reader) -> Iterator[Part]:
    claim = claim_of(edition, reader)
    if not claim or not claim.is_locked:
        yield summons(reverse("resume" if claim else "lobby"))._replace(name="release")


def winding_down(edition: Edition, reader: Reader) -> Iterator[Part]:
    """Tell the admin's page of maintenance what is still being played."""
    if reader.player_id in edition.for_each(_operators):
        is_on, left = edition.once(maintenance.is_on), edition.once(downtime.outstanding)
        context = {"is_on": is_on, "left": left}
        yield Part("maintenance", (is_on, left), "admin/tables/winding_down.html", context.copy)


def _operators(ids: Collection[int]) -> set[int]:
    return set(Player.objects.filter(pk__in=ids, is_staff=True).values_list("pk", flat=True))


TOPICS = {"watch": tables_to_watch, "lock": lock, "maintenance": winding_down}
