"""One object for each kind of table. Other code asks the venue, and never tests which it is."""

from game.daily.venue import DailyVenue
from game.hands.models import Hand
from game.private.venue import PrivateVenue
from game.ranked.venue import RankedVenue
from game.rooms.venue import RoomVenue
from game.tables.state.snapshot import Table
from game.tables.venues.base import Venue
from game.tournaments.venue import EventVenue

VENUES: dict[str, Venue] = {
    venue.slug: venue
    for venue in (RoomVenue(), PrivateVenue(), EventVenue(), RankedVenue(), DailyVenue())
}


def venue_of(played: Table | Hand) -> Venue:
    return VENUES[played.venue]


def where(**answers: bool) -> list[str]:
    """For a query: the slugs of the venues that answer so, as in `where(is_public=True)`."""
    return [
        slug
        for slug, venue in VENUES.items()
        if all(getattr(venue, question) == answer for question, answer in answers.items())
    ]


def is_secret(hand: Hand) -> bool:
    """Say whether some may not see the hand yet. Then no link, file or picture may carry it."""
    return bool(venue_of(hand).why_not_replay(hand, None))


def place_of(hand: Hand) -> str:
    return hand.room.name if hand.room else str(venue_of(hand).label)
