from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.play import absence
from game.tables.runtime.process import tables
from game.tables.seating import claims
from game.tables.state.snapshot import Table
from game.tables.views.table import read_or_404, take_to_seat


@queued_as(Errand.NEW_SEAT)
@require_POST
def enter_room(request: HttpRequest, slug: str) -> HttpResponse:
    return sit_down(request, get_object_or_404(Room, slug=slug))


def sit_down(request: HttpRequest, room: Room, avoid: Table | None = None) -> HttpResponse:
    def sit(player: Player) -> str:
        try:
            return rooms.sit(tables, player, room, avoid=avoid)
        except claims.Busy:
            raise
        except Refusal as refusal:
            raise Refusal(f"{room.name}: {refusal}") from None

    return take_to_seat(request, sit, "lobby")


@require_POST
def change_table(request: HttpRequest, table_id: str) -> HttpResponse:
    table = read_or_404(table_id)
    room = get_object_or_404(Room, pk=table.room_id)
    if player_id := request.user.pk:
        tables.change(table_id, partial(absence.leave_between_hands, player_id=player_id))
    return sit_down(request, room, avoid=table)
