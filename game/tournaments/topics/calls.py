"""Tells an entrant, on whatever page, to check in, or that the tournament is starting or off."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db.models import F, Q

from game.realtime.rounds import Round
from game.realtime.topics import Edition, Part, Reader, summons
from game.tournaments.models import Entry, Tournament
from game.tournaments.models.event import LONGEST_CHECK_IN_MINUTES
from game.tournaments.views.field import Field
from game.tournaments.views.situation import SOON_S, Situation

TIME_TO_READ = timedelta(seconds=20)  # that one has been called off
_NO_BANNER = Part("call", None, "tournaments/call.html")
_NO_CALL = (_NO_BANNER, summons(None))


def entrants(edition: Edition) -> Collection[int | None]:
    """Give the players for whom the topics below may have anything."""
    return edition.once(_entered, edition.now)


def call(edition: Edition, reader: Reader) -> tuple[Part, Part]:
    fields = reader.player_id and edition.once(_entered, edition.now).get(reader.player_id)
    if not fields:
        return _NO_CALL
    # One that waits for its start, with nothing to say, must not hide another.
    found = [Situation(field, reader.player_id, edition.now) for field in fields]
    it = next(filter(_news, found), found[0])
    # Someone at a table is left there until the tournament has a seat ready.
    may_stay = it.is_gathering and reader.path.startswith("/tables/")
    return _banner(it, reader), summons(None if may_stay else it.summons)


def next_table(edition: Edition, reader: Reader) -> Iterator[Part]:
    """Move the page of a tournament's table on to the next table, with no page load."""
    for field in edition.once(_entered, edition.now).get(reader.player_id, ()):
        claim = field.claims.get(reader.player_id)
        if claim and claim.table_id and not (claim.is_locked or claim.is_in_earlier_hand):
            is_own = field.tournament.slug == reader.subject
            if is_own or Situation(field, reader.player_id, edition.now).is_awaited:
                yield summons(f"/tables/{claim.table_id}/", claim.table_id if is_own else None)


def _banner(it: Situation, reader: Reader) -> Part:
    news = _news(it)
    if not news or reader.subject == it.tournament.slug:  # its own page says more
        return _NO_BANNER
    key = (it.tournament.slug, news, it.refund)
    return Part("call", key, "tournaments/call.html", lambda: {"it": it, "news": news})


def _news(it: Situation) -> str | None:
    if it.tournament.is_called_off or not it.entry:
        return "off"
    if it.tournament.is_running:
        return "earlier_hand" if it.claim and it.claim.is_in_earlier_hand else "running"
    if it.must_check_in:
        return "check_in"
    return "soon" if it.seconds_to_go else None


def _entered(now: datetime) -> dict[int | None, list[Field]]:
    """Find, for each player, the tournaments that may call, the soonest first."""
    soon, horizon = now + timedelta(seconds=SOON_S), timedelta(minutes=LONGEST_CHECK_IN_MINUTES)
    is_near = Q(status=Tournament.Status.OPEN, due_at__lte=now + horizon)
    is_just_off = Q(status__in=Tournament.CALLED_OFF, ended_at__gt=now - TIME_TO_READ)
    calling = Tournament.objects.filter(Q(status=Tournament.Status.RUNNING) | is_near | is_just_off)
    soonest_first = calling.order_by(
        F("ended_at").asc(nulls_first=True), F("started_at").asc(nulls_last=True), "due_at"
    )
    entered: dict[int | None, list[Field]] = {}
    fields = Field.of_each(
        each
        for each in soonest_first
        if each.started_at or not each.due_at or each.due_at <= soon or each.is_checking_in(now)
    )
    for field in fields:
        has_just_begun = (field.tournament.started_at or now) > now - TIME_TO_READ
        for player_id, each in field.last_entries.items():
            if each.withdrawal:
                is_told = each.withdrawal == Entry.Withdrawal.NO_SHOW and has_just_begun
            else:
                is_told = each.is_in or not field.tournament.is_running
            if is_told:
                entered.setdefault(player_id, []).append(field)
    return entered


# A call never waits, so this round takes no rest.
ROUND = Round({"call": call, "next_table": next_table}, 0.5, 250, rest=0, concerns=entrants)
