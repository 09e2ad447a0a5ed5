"""Tells an entrant, on whatever page, that the tournament is starting or is off."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db.models import F, Q

from game.news.edition import Edition, Part, Reader, summons
from game.tournaments.models import Tournament
from game.tournaments.views.field import Field
from game.tournaments.views.situation import SOON_S, Situation

TIME_TO_READ = timedelta(seconds=20)  # that one has been called off
_NO_BANNER = Part("call", None, "tournaments/call.html")
_NO_CALL = (_NO_BANNER, summons(None))


def entrants(edition: Edition) -> Collection[int | None]:
    """The players for whom the topics below may have anything."""
    return edition.once(_entered, edition.now)


def call(edition: Edition, reader: Reader) -> tuple[Part, Part]:
    fields = reader.player_id and edition.once(_entered, edition.now).get(reader.player_id)
    if not fields:
        return _NO_CALL
    it = Situation(fields[0], reader.player_id, edition.now)
    # Someone at a table is left there until the tournament has a seat ready.
    may_stay = it.is_gathering and reader.path.startswith("/tables/")
    return _banner(it, reader), summons(None if may_stay else it.summons)


def next_table(edition: Edition, reader: Reader) -> Iterator[Part]:
    """For the page of a tournament's own table, which moves on without being loaded again."""
    for field in edition.once(_entered, edition.now).get(reader.player_id, ()):
        place = field.places.get(reader.player_id)
        if place and place.table_id and not (place.is_locked or place.is_in_earlier_hand):
            is_own = field.tournament.slug == reader.subject
            if is_own or Situation(field, reader.player_id, edition.now).is_awaited:
                yield summons(f"/tables/{place.table_id}/", place.table_id if is_own else None)


def _banner(it: Situation, reader: Reader) -> Part:
    if reader.subject == it.tournament.slug:
        return _NO_BANNER  # that page says more
    if it.is_running:
        news = "earlier_hand" if it.is_in_earlier_hand else "running"
    else:
        news = "off" if it.is_called_off else "soon"
    key = (it.tournament.slug, news, it.refund)
    return Part("call", key, "tournaments/call.html", lambda: {"it": it, "news": news})


def _entered(now: datetime) -> dict[int | None, list[Field]]:
    """For each player, the tournaments that may call, the soonest first."""
    is_near = Q(status=Tournament.Status.OPEN, due_at__lte=now + timedelta(seconds=SOON_S))
    is_just_off = Q(status__in=Tournament.CALLED_OFF, ended_at__gt=now - TIME_TO_READ)
    calling = Tournament.objects.filter(Q(status=Tournament.Status.RUNNING) | is_near | is_just_off)
    soonest_first = calling.order_by(
        F("ended_at").asc(nulls_first=True), F("started_at").asc(nulls_last=True), "due_at"
    )
    entered: dict[int | None, list[Field]] = {}
    for field in Field.of_each(soonest_first):
        for each in field.ranked:
            if each.player_id and (each.place is None or not field.is_running):
                entered.setdefault(each.player_id, []).append(field)
    return entered
