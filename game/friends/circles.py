"""A player's friends and requests as the player may see them, for many players at once."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext

from accounts.languages import local_name
from accounts.models import Player
from game.friends import invites, ties
from game.friends.models import AppearsOffline, Tie
from game.realtime import attendance
from game.tables.models import Claim, TableRow
from game.tables.state import store
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Table
from game.tables.venues import venue_of


class Person(NamedTuple):
    pk: int
    nickname: str
    avatar: str


class Friend(NamedTuple):
    person: Person
    is_online: bool = False
    is_in_tournament: bool = False
    setup: Setup | None = None  # of the friend's table
    table_to_watch: str = ""
    is_at_own_table: bool = False
    is_invited: bool = False

    @property
    def where(self) -> str:
        if self.is_at_own_table:
            return gettext("At your table")
        if self.setup:
            return gettext("Playing: %(place)s") % {"place": local_name(self.setup)}
        if self.is_in_tournament:
            return gettext("In a tournament")
        return pgettext("friend", "Online") if self.is_online else gettext("Offline")


class Circle(NamedTuple):
    friends: tuple[Friend, ...] = ()  # those who are free to play come first
    askers: tuple[Person, ...] = ()
    asked: tuple[Person, ...] = ()

    @property
    def online_count(self) -> int:
        return sum(friend.is_online for friend in self.friends)


def narrowed_to(request: HttpRequest) -> set[int] | None:
    """Give the viewer's circle, if a ranking's address asks for friends only."""
    is_asked = request.GET.get("among") == "friends"
    return ties.circle_of(request.user.pk) if is_asked and request.user.pk else None


def seen_online() -> QuerySet[Player]:
    online = Player.objects.filter(pk__in=attendance.online().values("player_id"), deleted_at=None)
    return online.exclude(pk__in=AppearsOffline.objects.values("pk"))


def circles_of(player_ids: Collection[int], now: datetime) -> dict[int, Circle]:
    own = Tie.objects.filter(player__in=player_ids)
    friends, asked = (_people(own.filter(kind=k), "player", "other") for k in ("friend", "asked"))
    askers = _people(Tie.objects.filter(other__in=player_ids, kind="asked"), "other", "player")
    places = _Whereabouts(player_ids, now)
    return {
        pk: Circle(
            tuple(sorted((places.friend(pk, each) for each in friends[pk]), key=_readiness)),
            tuple(askers[pk]),
            tuple(asked[pk]),
        )
        for pk in player_ids
    }


def _people(rows: QuerySet[Tie], owner: str, shown: str) -> dict[int, list[Person]]:
    """Group the people at the `shown` end of these ties by their `owner`, the newest first."""
    found = defaultdict(list)
    columns = (f"{shown}__{name}" for name in Person._fields)
    for pk, *person in rows.order_by("-made_at", "pk").values_list(owner, *columns):
        found[pk].append(Person(*person))
    return found


def _readiness(friend: Friend) -> tuple[bool, bool, str]:
    return not friend.is_online, friend.setup is not None, friend.person.nickname.casefold()


class _Whereabouts:
    """Finds where these players' friends are. Of one who appears offline, nothing is read."""

    def __init__(self, player_ids: Collection[int], now: datetime) -> None:
        friends = Tie.objects.filter(player__in=player_ids, kind=Tie.Kind.FRIEND).values("other")
        online = seen_online().filter(pk__in=friends).values_list("pk", flat=True)
        self._online = set(online)
        self._claims = {
            claim.pk: claim
            for claim in Claim.objects.filter(Q(pk__in=online) | Q(pk__in=player_ids))
        }
        sent = invites.standing(now).filter(sender__in=player_ids)
        self._invited = set(sent.values_list("sender", "recipient"))
        rows = TableRow.objects.filter(pk__in={claim.table_id for claim in self._claims.values()})
        self._tables = {table.id: table for table in store.readable(rows)}

    def friend(self, viewer_id: int, person: Person) -> Friend:
        is_invited = (viewer_id, person.pk) in self._invited
        own_table = self._table_of(viewer_id)
        if own_table and own_table.has(person.pk):
            return Friend(person, is_online=person.pk in self._online, is_at_own_table=True)
        if person.pk not in self._online:
            return Friend(person, is_invited=is_invited)
        claim, table = self._claims.get(person.pk), self._table_of(person.pk)
        # Watching would take a seated viewer from the seat; and a queue shows nobody who waits.
        may_watch = (
            table is not None
            and own_table is None
            and not venue_of(table).is_gathering(table)
            and not venue_of(table).why_not_watch(table, viewer_id)
        )
        return Friend(
            person,
            is_online=True,
            is_in_tournament=bool(claim and claim.tournament_id),
            setup=table.setup if table else None,
            table_to_watch=table.id if table and may_watch else "",
            is_invited=is_invited,
        )

    def _table_of(self, player_id: int) -> Table | None:
        claim = self._claims.get(player_id)
        return self._tables.get(claim.table_id) if claim and claim.table_id else None
