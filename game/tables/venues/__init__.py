"""What differs between a room's table, a private one and an event's."""

from game.models import Venue
from game.tables.state.snapshot import Table
from game.tables.venues.base import Kind
from game.tables.venues.event import EventKind
from game.tables.venues.private import PrivateKind
from game.tables.venues.room import RoomKind

_KINDS: dict[Venue, Kind] = {
    Venue.ROOM: RoomKind(),
    Venue.PRIVATE: PrivateKind(),
    Venue.EVENT: EventKind(),
}


def kind_of(table: Table) -> Kind:
    return _KINDS[table.venue]
