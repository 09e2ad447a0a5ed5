from functools import partial

import pytest

from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import TableRow
from game.tables.play import absence, deadlines
from game.tables.runtime import upkeep
from game.tables.state.changing import Tables
from tests.support.players import make_player


@pytest.mark.django_db
def test_a_closed_table_is_cleared_after_a_day_and_an_open_one_never():
    now_ms = 1_800_000_000_000
    tables = Tables(deadlines.outlook_of, now_ms=lambda: now_ms)
    leaver, stayer = make_player(), make_player()
    left = rooms.sit(tables, leaver, Room.objects.get(slug="novice"))
    kept = rooms.sit(tables, stayer, Room.objects.get(slug="wild"))
    tables.change(left, partial(absence.leave, player_id=leaver.pk))
    now_ms += upkeep.CLOSED_TABLES_KEPT_MS
    upkeep.clear_closed_tables(tables)
    assert TableRow.objects.count() == 2
    now_ms += 1
    upkeep.clear_closed_tables(tables)
    assert TableRow.objects.get().pk == kept
