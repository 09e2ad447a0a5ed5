"""Opening a private table, and sitting down at one."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.tables.seating import claims, invitations, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Stage, Table
from game.tables.venues.private import company
from game.tables.venues.private.match import Match, match_of, stored
from game.tables.venues.private.venue import PrivateVenue


def takes_invitations(table: Table) -> bool:
    return table.venue == PrivateVenue.slug


@transaction.atomic
def open_table(tables: Tables, host: Player, setup: Setup, *, hands: int) -> str:
    """Returns its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(host.pk, table_id)  # foreign keys are checked at the commit
    table = Table(
        id=table_id,
        venue=PrivateVenue.slug,
        setup=setup,
        since_ms=now_ms,
        seats=(seats.newcomer(host, now_ms, tally=0), None, None),
        venue_state=stored(Match(invitations.issue(table_id, tables.random), host.pk, hands)),
    )
    tables.create(table)
    return table_id


def obstacle(table: Table, player_id: int | None) -> StrOrPromise | None:
    """Why this player cannot sit down here now."""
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
    company.seat_person(draft, table.seats.index(None), player)
