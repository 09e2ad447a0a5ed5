"""Who is at a private table: sitting down, leaving, the host's role, and the watchers."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from game.friends import invites
from game.private import scoring
from game.private.match import match_of, refresh_names, update
from game.tables.seating import presence, seats
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Occupant, Table


def leave(draft: Draft, seat: int) -> None:
    """Free a seat. If it was the host's, the role passes to another person."""
    seats.unseat(draft, seat)
    seated = [person.player_id for _seat, person in draft.table.people()]
    if seated and match_of(draft.table).host_id not in seated:
        update(draft, host_id=(_connected_ids(draft.table) or seated)[0])
    recount(draft)


def seat_person(draft: Draft, seat: int, player: Player) -> None:
    """Seat someone, with any score that they have in this match. May raise Refusal."""
    seats.seat_person(draft, seat, seats.newcomer(player, draft.now_ms, tally=0))
    scoring.show_on_seats(draft)
    update(draft, asker_ids=tuple(pk for pk in match_of(draft.table).asker_ids if pk != player.pk))
    invites.close(player.pk, draft.table.id)
    # A watcher's connection is already reported, and now counts for the seat.
    presence.recount(draft)
    recount(draft)


def why_not_watch(table: Table, player_id: int | None) -> StrOrPromise | None:
    match = match_of(table)
    if player_id in match.removed_ids:
        return _("The host has removed you from this table.")
    return None if match.allows_watching else _("The host of this table allows no watching.")


def recount(draft: Draft) -> None:
    """Bring the deputy and the list of watchers into line with who is connected."""
    table, match = draft.table, match_of(draft.table)
    connected = _connected_ids(table)
    if match.host_id in connected or match.deputy_id not in connected:
        update(draft, deputy_id=None)
    viewers = {pk for link in table.links.values() for pk in link}
    watchers = sorted(
        pk for pk in viewers if table.seat_of(pk) is None and not why_not_watch(table, pk)
    )
    if tuple(watchers) != match.watcher_ids:
        update(draft, watcher_ids=tuple(watchers))
        refresh_names(draft)


def absentees(table: Table) -> list[tuple[int, Occupant]]:
    return [(seat, who) for seat, who in table.people() if not who.presence.is_connected]


def deputy_due_ms(table: Table) -> int | None:
    match = match_of(table)
    seat = table.seat_of(match.host_id)
    if seat is None or match.deputy_id or not _connected_ids(table):
        return None
    return timing.absence_due_ms(table.occupant(seat))


def appoint_deputy_if_due(draft: Draft) -> None:
    due_ms = deputy_due_ms(draft.table)
    if due_ms is not None and due_ms <= draft.now_ms:
        update(draft, deputy_id=_connected_ids(draft.table)[0])


def _connected_ids(table: Table) -> list[int | None]:
    return [who.player_id for _seat, who in table.people() if who.presence.is_connected]
