from functools import partial

import pytest

from game.models import Room
from game.tables import absence, chores, seating
from game.tables.models import TableRow
from game.tables.service import Tables
from tests.support.players import make_player


@pytest.mark.django_db
def test_a_closed_table_is_cleared_after_a_day_and_an_open_one_never():
    now_ms = 1_800_000_000_000
    tables = Tables(now_ms=lambda: now_ms)
    leaver, stayer = make_player(), make_player()
    left = seating.sit(tables, leaver, Room.objects.get(slug="novice"))
    kept = seating.sit(tables, stayer, Room.objects.get(slug="wild"))
    tables.change(left, partial(absence.leave, player_id=leaver.pk))
    now_ms += chores.CLOSED_TABLES_KEPT_MS
    chores.clear_closed_tables(tables)
    assert TableRow.objects.count() == 2
    now_ms += 1
    chores.clear_closed_tables(tables)
    assert TableRow.objects.get().pk == kept
