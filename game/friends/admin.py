"""The admin's list of ties. They are the players' own, so an operator can only look."""

from django.contrib import admin

from accounts.admin.base import ReadOnlyAdmin, player_column
from game.friends.models import Tie


@admin.register(Tie)
class TieAdmin(ReadOnlyAdmin[Tie]):
    list_display = fields = ("who", "kind", "whom", "made_at")
    list_display_links = None
    list_filter = ["kind"]
    list_select_related = ["player", "other"]
    search_fields = ["player__nickname", "other__nickname"]
    who, whom = player_column("player"), player_column("other")
