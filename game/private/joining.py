"""Opening a private table, and sitting down at one."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.private import company, invitations
from game.private.match import Match, match_of, stored, update
from game.private.venue import PrivateVenue
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Stage, Table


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


def may_ask_for_a_seat(table: Table, player_id: int | None) -> bool:
    """Tell whether an absent player has what no free seat gives: the last place, or a score."""
    if table.stage is Stage.CLOSED or table.seat_of(player_id) is not None:
        return False
    is_wanted = any(all(table.seats) or who.tally for _seat, who in company.absentees(table))
    return is_wanted and not company.why_not_watch(table, player_id)


def ask_for_a_seat(draft: Draft, player: Player) -> None:
    """Put a watcher's request to the host. May raise Refusal."""
    asker_ids = match_of(draft.table).asker_ids
    if may_ask_for_a_seat(draft.table, player.pk) and player.pk not in asker_ids:
        ledger.lock_open_account(player.pk)
        if path := claims.whereabouts(player.pk):
            raise claims.Busy(path)
        update(draft, asker_ids=(*asker_ids, player.pk))
