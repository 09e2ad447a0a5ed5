"""Updates the copies of nicknames that a table keeps until a day after it closes."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from accounts.models import Player
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Occupant, Table
from game.tables.venues import venue_of


def update_on_tables(tables: Tables, player_id: int) -> None:
    """Call it once the new name is committed: a table is locked before a player."""
    # However the JSON is laid out, it has the id's digits. That only saves decoding the rest.
    likely = store.readable(TableRow.objects.filter(state__contains=str(player_id)))
    table_ids = [table.id for table in likely if player_id in _named_ids(table)]
    tables.change_each((pk, partial(_update, player_id=player_id)) for pk in table_ids)
    for program_id in Player.objects.filter(owner=player_id).values_list("pk", flat=True):
        update_on_tables(tables, program_id)  # which bears its owner's name


def _named_ids(table: Table) -> set[int | None]:
    return {
        *(who.player_id for who in table.company()),
        *(outcome.occupant.player_id for outcome in table.outcomes),
        *(line.player_id for line in table.talk),
        *venue_of(table).named_ids(table),
    }


def _update(draft: Draft, player_id: int) -> None:
    table, player = draft.table, Player.objects.get(pk=player_id)

    def renamed(who: Occupant) -> Occupant:
        if who.player_id != player_id:
            return who
        badge = dataclasses.replace(who.badge, name=player.nickname)
        if not player.is_active:
            badge = dataclasses.replace(badge, avatar=player.avatar, voice=player.voice, pet="")
        return replace(who, badge=badge)

    draft.update(
        seats=tuple(who and renamed(who) for who in table.seats),
        bench=tuple(map(renamed, table.bench)),
        outcomes=tuple(replace(each, occupant=renamed(each.occupant)) for each in table.outcomes),
        talk=tuple(
            replace(line, name=player.nickname) if line.player_id == player_id else line
            for line in table.talk
        ),
    )
    venue_of(table).refresh_names(draft)
