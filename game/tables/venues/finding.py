"""Finding a seat in a room."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Count

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.models import Room, Venue
from game.tables.models import Claim, TableRow
from game.tables.seating import admission, claims, seats
from game.tables.state.changing import Tables
from game.tables.state.clock import as_datetime
from game.tables.state.draft import Draft
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Table
from game.tables.state.store import Damaged
from game.tables.venues import kind_of
from game.tables.venues.room import free_seats


def sit(tables: Tables, player: Player, room: Room, *, avoid: str = "") -> str:
    """Seat him with whoever waits, else at a new table; returns its id. May raise Refusal."""
    if path := claims.whereabouts(player.pk):
        raise claims.Busy(path)
    now_ms = tables.now_ms()
    if obstacle := admission.obstacle(room, player, as_datetime(now_ms)):
        raise Refusal(obstacle)
    occupant = seats.newcomer(player, now_ms, tally=player.coins)

    def join(draft: Draft) -> None:
        if kind_of(draft.table).is_gathering(draft.table):
            seats.seat_person(draft, free_seats(draft.table)[0], occupant)

    with transaction.atomic():
        # People who arrive together take turns, so that they find one another.
        Room.objects.select_for_update(no_key=True).only("pk").get(pk=room.pk)
        gathering = TableRow.objects.filter(room=room, is_gathering=True).exclude(pk=avoid)
        for table_id in gathering.values_list("pk", flat=True):
            with suppress(Damaged):  # it must not shut the room
                if tables.change(table_id, join).seat_of(player.pk) is not None:
                    return table_id
        table = Table(
            id=slugs.new_slug(),
            venue=Venue.ROOM,
            room_id=room.pk,
            setup=Setup.of(room),
            since_ms=now_ms,
            seats=(occupant, None, None),
        )
        tables.create(table)
        claims.take_seat(player.pk, table.id)
        return table.id


def head_counts() -> dict[int, int]:
    """People seated, by room."""
    seated = Claim.objects.filter(table__room__isnull=False)
    return dict(seated.values_list("table__room").annotate(Count("pk")))
