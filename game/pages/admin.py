from django.contrib import admin
from django.http import HttpRequest

from accounts import moderation
from accounts.admin.measures import Rename
from accounts.admin.players import BasePlayerAdmin
from accounts.club.admin.gifts import Giving
from accounts.club.admin.members import Deciding
from accounts.coins import statement
from accounts.models import Player, Transfer
from game.hands.admin import hands_panel
from game.pages import coins
from game.ranked.admin import ResetRating
from game.tables.admin.tables import LiftLock, seat_panel
from game.tables.play import renaming
from game.tables.runtime.process import tables


class RenameEverywhere(Rename):
    def carry_out(self, order: moderation.Order) -> None:
        super().carry_out(order)
        renaming.update_on_tables(tables, order.player_id)


@admin.register(Player)
class PlayerAdmin(Giving, Deciding, BasePlayerAdmin):
    actions = ["give_coins", "admit", "keep_out"]  # type: ignore[assignment]
    measures = BasePlayerAdmin.measures | {
        "rename": RenameEverywhere,
        "lift-lock": LiftLock,
        "reset-rating": ResetRating,
    }

    def panels(self, request: HttpRequest, player: Player) -> list[str]:
        return [seat_panel(request, player), hands_panel(request, player)]

    def statement_lines(self, player: Player, rows: list[Transfer]) -> list[statement.Line]:
        return coins.statement_lines(player, rows)
