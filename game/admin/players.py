from django.contrib import admin
from django.http import HttpRequest

from accounts.admin.players import BasePlayerAdmin
from accounts.coins import statement
from accounts.models import Player, Transfer
from game.admin.hands import hands_panel
from game.players import coins
from game.tables.admin import LiftLock, seat_panel


@admin.register(Player)
class PlayerAdmin(BasePlayerAdmin):
    measures = BasePlayerAdmin.measures | {"lift-lock": LiftLock}

    def panels(self, request: HttpRequest, player: Player) -> list[str]:
        return [seat_panel(request, player), hands_panel(request, player)]

    def statement_lines(self, player: Player, rows: list[Transfer]) -> list[statement.Line]:
        return coins.statement_lines(player, rows)
