"""What can be asked of the place where a hand was played. Nothing tests which place it was."""

from typing import NamedTuple

from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from accounts.models import Player, Task
from game.hands.models import Hand


class Teaser(NamedTuple):
    """What a player's picture says in place of a hand that is still secret."""

    title: str
    subtitle: str
    note: str
    figure: str
    path: str  # open to everyone


class HandVenue:
    """What a stored hand needs of its venue. `game.tables.venues.base.Venue` has the rest."""

    slug: str  # stored with its tables and hands; at most 8 characters
    label: StrOrPromise
    folder: str  # of its templates

    is_for_coins = False
    counts_in_careers = True  # and for experience, tasks and the boards
    scope: Task.Scope | None = None  # its line in careers, and its tasks; else the rule set's
    is_public = True  # on the list of tables to watch, and its hands on profiles
    seats_strangers = False  # whoever is waiting, so two friends could contrive to meet
    seats_busy_players = False  # who are still in a hand at another table
    seats_people = True
    seats_programs = False
    allows_advice = True  # its players may use the board for any position while their hand runs

    def place_of(self, hand: Hand) -> str:
        return str(self.label)

    def why_not_replay(self, hand: Hand, player_id: int | None) -> StrOrPromise | None:
        """Say why an ended hand is withheld, with its record and its analysis."""
        return None

    def note_reader(self, request: HttpRequest, hand: Hand) -> None:
        """Take note that a hand which has ended is being shown in this browser."""
        return

    def teaser(self, hand: Hand, player: Player) -> Teaser | None:
        """Say what a player may show off while others may not yet see the hand."""
        return None


VENUES: dict[str, HandVenue] = {}  # by slug; game.wiring fills it


def venue_of(hand: Hand) -> HandVenue:
    return VENUES[hand.venue]


def where(**answers: bool) -> list[str]:
    """List the slugs of the venues that answer so, as in `where(is_public=True)`."""
    return [
        slug
        for slug, venue in VENUES.items()
        if all(getattr(venue, question) == answer for question, answer in answers.items())
    ]


def is_secret(hand: Hand) -> bool:
    """Say whether some may not see the hand yet. Then no link, file or picture may carry it."""
    return bool(venue_of(hand).why_not_replay(hand, None))


def place_of(hand: Hand) -> str:
    return venue_of(hand).place_of(hand)
