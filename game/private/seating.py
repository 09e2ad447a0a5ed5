"""Who is at a private table: sitting down, leaving, the host's role, and the watchers."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal
from game.friends import invites
from game.private import live_match
from game.private.live_match import match_of, refresh_names, update
from game.tables.seating import claims, presence, seats
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Occupant, Stage, Table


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
    live_match.show_on_seats(draft)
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


def obstacle(table: Table, player_id: int | None) -> StrOrPromise | None:
    if table.stage is Stage.CLOSED:
        return _("This table has closed.")
    if player_id in match_of(table).removed_ids:
        return _("The host has removed you from this table.")
    return _("This table is full.") if all(table.seats) else None


def join(draft: Draft, player: Player) -> None:
    table = draft.table
    if table.stage is not Stage.CLOSED and table.seat_of(player.pk) is not None:
        return
    if reason := obstacle(table, player.pk):
        raise Refusal(reason)
    seat_person(draft, table.seats.index(None), player)


def may_ask_for_a_seat(table: Table, player_id: int | None) -> bool:
    """Tell whether an absent player has what no free seat gives: the last place, or a score."""
    if table.stage is Stage.CLOSED or table.seat_of(player_id) is not None:
        return False
    is_wanted = any(all(table.seats) or who.tally for _seat, who in absentees(table))
    return is_wanted and not why_not_watch(table, player_id)


def ask_for_a_seat(draft: Draft, player: Player) -> None:
    """Put a watcher's request to the host. May raise Refusal."""
    asker_ids = match_of(draft.table).asker_ids
    if may_ask_for_a_seat(draft.table, player.pk) and player.pk not in asker_ids:
        ledger.lock_open_account(player.pk)
        if path := claims.whereabouts(player.pk):
            raise claims.Busy(path)
        update(draft, asker_ids=(*asker_ids, player.pk))
