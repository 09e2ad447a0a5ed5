"""Shows a friend's invite or request, on whatever page."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.urls import reverse

from game.engine import Rules
from game.friends import invites
from game.friends.circles import Person
from game.friends.models import Tie
from game.private.live_match import match_of
from game.private.terms import terms_in
from game.realtime import attendance
from game.realtime.rounds import Round
from game.realtime.topics import Edition, Part, Reader
from game.tables.models import TableRow
from game.tables.state import store

REQUEST_SHOWN_FOR = timedelta(minutes=1)  # and then only a dot on the menu is left of it


class Call(NamedTuple):
    """A friend's invite to a table, or with no table a request to be friends."""

    sender: Person
    table_id: str = ""
    rules: Rules | None = None
    hands: int = 0
    has_house: bool = False

    @property
    def terms(self) -> list[str]:
        return terms_in(self.rules, self.hands, has_house=self.has_house) if self.rules else []


def addressees(edition: Edition) -> Collection[int]:
    """List the players for whom `call` may have anything."""
    return edition.once(_invites, edition.now).keys() | edition.once(_requests).keys()


def call(edition: Edition, reader: Reader) -> Iterator[Part]:
    """Show the newest invite, else the newest request. A table has room for only one."""
    if not reader.player_id:
        return
    requests = edition.once(_requests).get(reader.player_id, [])
    calls = list(edition.once(_invites, edition.now).get(reader.player_id, []))
    if requests and reader.path != reverse("friend_list"):  # which lists them itself
        calls += [Call(sender) for sender, at in requests if edition.now - at < REQUEST_SHOWN_FOR]
    context = {"call": calls[0] if calls else None, "has_requests": bool(requests)}
    yield Part("friend-call", tuple(context.values()), "pages/friend_call.html", context.copy)


def _invites(now: datetime) -> dict[int, list[Call]]:
    columns = ("table_id", "recipient", "sender", "sender__nickname", "sender__avatar")
    if not (standing := invites.standing(now).order_by("-sent_at").values_list(*columns)):
        return {}
    rows = TableRow.objects.filter(pk__in={table_id for table_id, *_ in standing})
    terms = {}
    for table in store.readable(rows):
        match = match_of(table)
        terms[table.id] = (table.setup.rules, match.hands, match.house_seat is not None)
    found = defaultdict(list)
    for table_id, recipient_id, *sender in standing:
        if table_id in terms:
            found[recipient_id].append(Call(Person(*sender), table_id, *terms[table_id]))
    return found


def _requests() -> dict[int, list[tuple[Person, datetime]]]:
    """Find the requests to people who are online, the newest first."""
    online = attendance.online().values("player_id")
    waiting = Tie.objects.filter(kind=Tie.Kind.ASKED, other__in=online).order_by("-made_at")
    found = defaultdict(list)
    rows = waiting.values_list("other", "made_at", "player", "player__nickname", "player__avatar")
    for pk, made_at, sender_id, nickname, avatar in rows:
        found[pk].append((Person(sender_id, nickname, avatar), made_at))
    return found


ROUND = Round({"friend_call": call}, 1, 250, rest=1, concerns=addressees)
