"""Who reads a page and where they sit, for topics. Each query serves all of a round's readers."""

from collections.abc import Collection

from accounts.models import Player
from game.realtime.topics import Edition, Reader
from game.tables.models import Claim
from game.tables.seating import admission


def player_of(edition: Edition, reader: Reader) -> Player:
    """Return the reader's player, or the guest that a visitor would become."""
    found = edition.for_each(_players).get(reader.player_id)
    return found or edition.once(admission.would_be_guest)


def claim_of(edition: Edition, reader: Reader) -> Claim | None:
    return edition.for_each(_claims).get(reader.player_id)


def _players(ids: Collection[int]) -> dict[int | None, Player]:
    return Player.objects.only(*admission.PLAYER_FIELDS, "coins_held").in_bulk(ids)


def _claims(ids: Collection[int]) -> dict[int | None, Claim]:
    return Claim.objects.in_bulk(ids)
