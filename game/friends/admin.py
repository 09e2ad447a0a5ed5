"""Ties and past matches are the players' own, so an operator can only look."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.admin.base import ReadOnlyAdmin, player_link
from game.friends import matches
from game.friends.models import PastMatch, Tie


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


@admin.register(PastMatch)
class PastMatchAdmin(ReadOnlyAdmin[PastMatch]):
    list_display = fields = ("ended", "hands_played", "hands_planned", "standings")
    list_display_links = None
    ordering = ["-pk"]
    search_fields = ["scores__player__nickname"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PastMatch]:
        return matches.with_scores()

    @admin.display(description=_("ended"))
    def ended(self, match: PastMatch) -> str:
        return str(localize(timezone.localtime(match.last_hand.ended_at)))

    @admin.display(description=pgettext_lazy("match", "Scores"))
    def standings(self, match: PastMatch) -> str:
        return " · ".join(map(str, match.scores.all()))
