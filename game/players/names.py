"""A table keeps copies of its people's nicknames, until a day after it closes."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from accounts.models import Player
from game.tables.models import TableRow
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Occupant
from game.tables.venues import venue_of


def update_on_tables(tables: Tables, player_id: int) -> None:
    """Call it after the new nickname is committed, as a table's lock comes before a player's."""
    # Seats, results, talk and venues have this key. A migration may have written it with a space.
    naming = TableRow.objects.filter(state__contains=f'"player_id":{player_id},')
    naming |= TableRow.objects.filter(state__contains=f'"player_id": {player_id},')
    edit = partial(_update, player_id=player_id)
    tables.change_each((table_id, edit) for table_id in naming.values_list("pk", flat=True))


def _update(draft: Draft, player_id: int) -> None:
    table, player = draft.table, Player.objects.get(pk=player_id)

    def renamed(who: Occupant) -> Occupant:
        if who.player_id != player_id:
            return who
        badge = dataclasses.replace(who.badge, name=player.nickname)
        if not player.is_active:
            badge = dataclasses.replace(badge, avatar=player.avatar, pet="")
        return replace(who, badge=badge)

    draft.update(
        seats=tuple(who and renamed(who) for who in table.seats),
        outcomes=tuple(replace(each, occupant=renamed(each.occupant)) for each in table.outcomes),
        talk=tuple(
            replace(line, name=player.nickname) if line.player_id == player_id else line
            for line in table.talk
        ),
    )
    venue_of(table).refresh_names(draft)
