from functools import partial

from game.private import queueing, seating, venue
from game.private.views.forms import TableForm
from game.tables.screen.viewer import Screen
from tests.game.tables.world import Seated
from tests.support.client import split_fragments
from tests.support.players import make_player


def form_data(**choices):
    return {name: field.initial for name, field in TableForm.base_fields.items()} | choices


def make_table(world, host=None, **choices):
    form, host = TableForm(form_data(**choices)), host or make_player()
    assert form.is_valid(), form.errors
    hands = form.cleaned_data["hands"]
    table_id = venue.open_table(
        world.tables, host, form.setup(), hands=hands, way=form.chosen_way()
    )
    seated = Seated(world, host, table_id)
    seated.connect()
    return seated


def join(host, player=None):
    seated = Seated(host.world, player or make_player(), host.table_id)
    host.world.tables.change(host.table_id, partial(seating.join, player=seated.player))
    seated.connect()
    return seated


def queue_up(host, player=None):
    waiter = Seated(host.world, player or make_player(), host.table_id)
    host.world.tables.change(host.table_id, partial(queueing.join, player=waiter.player))
    waiter.connect()
    return waiter


def frame(table, player=None):
    return split_fragments(Screen(player and player.pk, table, "en").update(table, table.since_ms))
