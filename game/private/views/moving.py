"""Leaving one table for another, to which a friend has invited the player."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal
from game.tables.models import Claim, TableRow
from game.tables.play import absence
from game.tables.runtime.process import tables
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Table
from game.tables.venues import venue_of


def move_to(table_id: str, player: Player, join: Callable[[Draft, Player], None]) -> None:
    """Change tables in one transaction, so that the old seat stays if the new cannot be had."""

    def walk_away(draft: Draft) -> None:
        _check_may_leave(draft.table, player)
        absence.leave(draft, player.pk)

    with tables.transaction():
        if old_id := _other_table(table_id, player):
            # In a fixed order, since someone else may be going the other way.
            both = TableRow.objects.filter(pk__in=[old_id, table_id]).order_by("pk")
            list(both.select_for_update(no_key=True).values_list("pk"))
            tables.change(old_id, walk_away)
        tables.change(table_id, lambda draft: join(draft, player))


def check_may_move(table_id: str, player: Player) -> None:
    if old_id := _other_table(table_id, player):
        _check_may_leave(tables.read(old_id), player)


def _other_table(table_id: str, player: Player) -> str | None:
    seat = Claim.objects.filter(pk=player.pk, tournament=None).exclude(table=table_id)
    return seat.values_list("table", flat=True).first()


def _check_may_leave(table: Table, player: Player) -> None:
    if not (table.on_bench(player.pk) or venue_of(table).may_walk_away(table)):
        raise Refusal(_("Finish this hand first, and then accept."))
