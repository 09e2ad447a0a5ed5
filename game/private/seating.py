"""Who is at a private table: sitting down, leaving, the host's role, and the watchers."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal
from game.friends import invites
from game.private import live_match, turns
from game.private.live_match import match_of, refresh_names, update
from game.tables.seating import claims, presence, seats
from game.tables.state import timing
from game.tables.state.absence import ARRIVAL_MS, Presence
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Closure, Occupant, Stage, Table


def leave(draft: Draft, seat: int) -> None:
    """Free a seat. If it was the host's, the role passes to another person."""
    with timing_new_calls(draft):
        seats.unseat(draft, seat)
    table = draft.table
    if not turns.humans(table):
        seats.close(draft, Closure.EMPTY)  # which frees any programs
    elif not any(who.is_human for _seat, who in table.people()):
        # Only a seat's clock would close the table, should the queue have gone home too.
        draft.enter(Stage.WAITING)
        bring_in(draft, seat, (_connected_ids(table) or _ids(table))[0], is_ready=False)
    _after_leaving(draft)


def leave_queue(draft: Draft, player_id: int) -> None:
    with timing_new_calls(draft):
        seats.leave_bench(draft, player_id)
    _after_leaving(draft)


def _after_leaving(draft: Draft) -> None:
    match, ids = match_of(draft.table), _ids(draft.table)
    if ids and match.host_id not in ids:
        update(draft, host_id=(_connected_ids(draft.table) or ids)[0])
    update(
        draft,
        resting_ids=tuple(pk for pk in match.resting_ids if pk in ids),
        missed_calls=tuple(pk for pk in match.missed_calls if pk in ids),
    )
    recount(draft)


@contextmanager
def timing_new_calls(draft: Draft) -> Iterator[None]:
    """Give anyone whom this change calls to a seat the whole time to answer."""
    before = turns.calls(draft.table, match_of(draft.table))
    yield
    if set(turns.calls(draft.table, match_of(draft.table))).difference(before):
        update(draft, called_ms=draft.now_ms)


def bring_in(draft: Draft, seat: int, player_id: int, *, is_ready: bool) -> None:
    """Move someone from the queue to a seat. A person who had it goes to the end of the queue."""
    table, giver = draft.table, draft.table.seats[seat]
    comer = table.on_bench(player_id)
    assert comer
    bench = tuple(who for who in table.bench if who is not comer)
    if giver and giver.is_human:
        bench += (giver.identity,)
        update(draft, giver_id=None)
    elif giver:
        seats.unseat(draft, seat)
    draft.update(bench=bench)
    # The seat's page has yet to load: see `PrivateVenue.start_ms`.
    ready_ms = draft.now_ms + ARRIVAL_MS if is_ready else None
    presence = Presence.expected(draft.now_ms)
    draft.put(seat, replace(comer, presence=presence, ready_since_ms=ready_ms))
    forget_missed_calls(draft, player_id)
    _settle_in(draft, player_id)


def take_place_in_queue(draft: Draft, absent_id: int, taker: Player) -> None:
    """Put someone in the queue where another was. May raise Refusal."""
    place = [who.player_id for who in draft.table.bench].index(absent_id)
    with timing_new_calls(draft):
        seats.leave_bench(draft, absent_id)
        seats.join_bench(draft, taker)
        *others, newcomer = draft.table.bench
        draft.update(bench=(*others[:place], newcomer, *others[place:]))
    _after_leaving(draft)
    welcome(draft, taker.pk)


def forget_missed_calls(draft: Draft, player_id: int) -> None:
    missed = match_of(draft.table).missed_calls
    update(draft, missed_calls=tuple(pk for pk in missed if pk != player_id))


def seat_person(draft: Draft, seat: int, player: Player) -> None:
    """Seat someone, with any score that they have in this match. May raise Refusal."""
    seats.seat_person(draft, seat, seats.newcomer(player, draft.now_ms, tally=0))
    _settle_in(draft, player.pk)
    welcome(draft, player.pk)


def _settle_in(draft: Draft, player_id: int) -> None:
    table = draft.table
    order = (pk for pk in match_of(table).seated_order if table.seat_of(pk) is not None)
    update(draft, seated_order=(*(pk for pk in order if pk != player_id), player_id))
    live_match.show_on_seats(draft)
    # A watcher's connection is already reported, and now counts for the seat.
    presence.recount(draft)


def welcome(draft: Draft, player_id: int) -> None:
    """Drop the request and the invites of someone who now has a seat, or a place in the queue."""
    update(draft, asker_ids=tuple(pk for pk in match_of(draft.table).asker_ids if pk != player_id))
    invites.close(player_id, draft.table.id)
    recount(draft)


def why_not_watch(table: Table, player_id: int | None) -> StrOrPromise | None:
    match = match_of(table)
    if player_id in match.removed_ids:
        return _("The host has removed you from this table.")
    if match.allows_watching or table.on_bench(player_id):
        return None
    return _("The host of this table allows no watching.")


def recount(draft: Draft) -> None:
    """Bring the deputy and the list of watchers into line with who is connected."""
    table, match = draft.table, match_of(draft.table)
    connected = _connected_ids(table)
    if match.host_id in connected or match.deputy_id not in connected:
        update(draft, deputy_id=None)
    viewers = {pk for link in table.links.values() for pk in link}
    watchers = sorted(pk for pk in viewers if not table.has(pk) and not why_not_watch(table, pk))
    if tuple(watchers) != match.watcher_ids:
        update(draft, watcher_ids=tuple(watchers))
        refresh_names(draft)


def absentees(table: Table) -> list[Occupant]:
    connected = _connected_ids(table)
    return [who for who in turns.humans(table) if who.player_id not in connected]


def deputy_due_ms(table: Table) -> int | None:
    match = match_of(table)
    connected = _connected_ids(table)
    if match.deputy_id or not connected or match.host_id in connected:
        return None
    if (seat := table.seat_of(match.host_id)) is None:  # in the queue, where no absence is timed
        return table.since_ms + timing.ABSENT_AFTER_MS
    return timing.absence_due_ms(table.occupant(seat))


def appoint_deputy_if_due(draft: Draft) -> None:
    due_ms = deputy_due_ms(draft.table)
    if due_ms is not None and due_ms <= draft.now_ms:
        update(draft, deputy_id=_connected_ids(draft.table)[0])


def _ids(table: Table) -> list[int]:
    return [who.player_id for who in turns.humans(table) if who.player_id]


def _connected_ids(table: Table) -> list[int]:
    return [pk for pk in _ids(table) if table.processes_of(pk)]


def obstacle(table: Table, player_id: int | None) -> StrOrPromise | None:
    """Say why someone can have neither a seat nor a place in the queue, if so."""
    if table.stage is Stage.CLOSED:
        return _("This table has closed.")
    if player_id in match_of(table).removed_ids:
        return _("The host has removed you from this table.")
    return _("This table is full: it takes six people.") if turns.is_full(table) else None


def join(draft: Draft, player: Player) -> None:
    table = draft.table
    if table.stage is not Stage.CLOSED and table.has(player.pk):
        return
    if reason := obstacle(table, player.pk):
        raise Refusal(reason)
    if not turns.has_free_seat(table):
        raise Refusal(_("The seats are all taken."))
    seat_person(draft, table.seats.index(None), player)


def may_ask_for_a_seat(table: Table, player_id: int | None) -> bool:
    """Tell whether an absent player has what no free seat gives: the last place, or a score."""
    if table.stage is Stage.CLOSED or table.has(player_id):
        return False
    points_of = match_of(table).points_of
    is_wanted = any(not turns.has_free_seat(table) or points_of(who) for who in absentees(table))
    return is_wanted and not why_not_watch(table, player_id)


def ask_for_a_seat(draft: Draft, player: Player) -> None:
    """Put a watcher's request to the host. May raise Refusal."""
    asker_ids = match_of(draft.table).asker_ids
    if may_ask_for_a_seat(draft.table, player.pk) and player.pk not in asker_ids:
        ledger.lock_open_account(player.pk)
        if path := claims.whereabouts(player.pk):
            raise claims.Busy(path)
        update(draft, asker_ids=(*asker_ids, player.pk))
