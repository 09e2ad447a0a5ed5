"""Ties are the players' own, so an operator can only look."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, player_link
from game.friends.models import Tie


@admin.register(Tie)
class TieAdmin(ReadOnlyAdmin[Tie]):
    list_display = fields = ("who", "kind", "whom", "made_at")
    list_display_links = None
    list_filter = ["kind"]
    list_select_related = ["player", "other"]
    ordering = ["-pk"]
    search_fields = ["player__nickname", "other__nickname"]

    @admin.display(description=_("player"))
    def who(self, tie: Tie) -> str:
        return player_link(tie.player)

    @admin.display(description=_("player"))
    def whom(self, tie: Tie) -> str:
        return player_link(tie.other)
