"""One object for each kind of table. Other code asks the venue, and never tests which it is."""

from typing import cast

from game.hands import venues
from game.tables.state.snapshot import Table
from game.tables.venues.base import Venue

VENUES = cast(dict[str, Venue], venues.VENUES)


def venue_of(table: Table) -> Venue:
    return VENUES[table.venue]
