"""What differs between a room's table, a private one and an event's."""

from game.models import Venue
from game.tables.kinds.base import Kind
from game.tables.kinds.event import EventKind
from game.tables.kinds.private import PrivateKind
from game.tables.kinds.room import RoomKind
from game.tables.snapshot import Table

_KINDS: dict[Venue, Kind] = {
    Venue.ROOM: RoomKind(),
    Venue.PRIVATE: PrivateKind(),
    Venue.EVENT: EventKind(),
}


def kind_of(table: Table) -> Kind:
    return _KINDS[table.venue]
