"""Making a private table, joining one, and the host's powers."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.models import Venue
from game.tables.seating import claims, invitations, seats
from game.tables.state.changing import Tables
from game.tables.state.draft import Draft
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Party, Stage, Table
from game.tables.venues import kind_of
from game.tables.venues.private import party_of


@transaction.atomic
def open_table(tables: Tables, host: Player, setup: Setup, *, hands: int) -> str:
    """Returns its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(host.pk, table_id)  # foreign keys are checked at the commit
    table = Table(
        id=table_id,
        venue=Venue.PRIVATE,
        setup=setup,
        since_ms=now_ms,
        seats=(seats.newcomer(host, now_ms, tally=0), None, None),
        party=Party(invitations.issue(table_id, tables.random), host.pk, hands),
    )
    tables.create(table)
    return table_id


def obstacle(table: Table, player_id: int | None) -> StrOrPromise | None:
    """Why this player cannot sit down here now."""
    if table.stage is Stage.CLOSED:
        return _("This table has closed.")
    if player_id in party_of(table).removed_ids:
        return _("The host has removed you from this table.")
    return _("This table is full, but you can watch.") if all(table.seats) else None


def join(draft: Draft, player: Player) -> None:
    table = draft.table
    if table.stage is not Stage.CLOSED and table.seat_of(player.pk) is not None:
        return
    if reason := obstacle(table, player.pk):
        raise Refusal(reason)
    score = party_of(table).scores_of_leavers.get(player.pk, 0)
    newcomer = seats.newcomer(player, draft.now_ms, tally=score)
    seats.seat_person(draft, table.seats.index(None), newcomer)


def add_bot(draft: Draft, host_seat: int, seat: int, level: str) -> None:
    _check_host(draft.table, host_seat)
    if draft.table.seats[seat] is None:
        draft.put(seat, seats.new_bot(draft, level))


def remove(draft: Draft, host_seat: int, seat: int, label: str) -> None:
    """`label` names whom the host saw there, so that a late click removes nobody else."""
    _check_host(draft.table, host_seat)
    occupant = draft.table.seats[seat]
    if seat == host_seat or occupant is None or occupant.label != label:
        return
    if occupant.player_id:
        party = party_of(draft.table)
        draft.update(party=replace(party, removed_ids=(*party.removed_ids, occupant.player_id)))
    kind_of(draft.table).leave(draft, seat)


def _check_host(table: Table, seat: int) -> None:
    if table.party is None or table.party.host_id != table.occupant(seat).player_id:
        raise Refusal(_("Only the host of a private table can do that."))
    if table.stage is not Stage.WAITING:
        raise Refusal(_("Seats can be changed only between hands."))
