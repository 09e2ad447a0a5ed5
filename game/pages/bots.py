"""A game against bots of a chosen level, for no coins: a private table that needs no form."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.auth import throttle
from accounts.errands import Errand, queued_as
from accounts.models import Player
from game import wording
from game.private import venue
from game.private.views.forms import TableForm
from game.private.views.tables import NEW_TABLES
from game.private.ways import WAYS
from game.rooms.models import RoomSettings
from game.tables.runtime.process import tables
from game.tables.views.table import take_to_seat


@queued_as(Errand.NEW_SEAT)
@require_POST
def play(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level", "")
    if level not in wording.BOT_LEVELS:
        raise BadRequest("There are no bots of that level.")
    throttle.check(request, NEW_TABLES)
    form = TableForm(TableForm.defaults() | RoomSettings.current().options)
    form.full_clean()
    setup = replace(form.setup(), name_zh="人机练习", name_en="Against bots", bot_level=level)
    hands = form.cleaned_data["hands"]

    def sit(player: Player) -> str:
        return venue.open_table(tables, player, setup, hands=hands, way=WAYS["bots"])

    return take_to_seat(request, sit, "lobby")
