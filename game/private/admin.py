"""The admin's list of past matches. They are the players' own, so an operator can only look."""

from django.contrib import admin
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.admin.base import ReadOnlyAdmin
from game.private import score_sheet
from game.private.models import PastMatch


@admin.register(PastMatch)
class PastMatchAdmin(ReadOnlyAdmin[PastMatch]):
    list_display = fields = ("ended", "hands_played", "hands_planned", "standings")
    list_display_links = None
    list_per_page = 25
    list_select_related = ["last_hand"]
    search_fields = ["results__owner__nickname", "results__seat__player__nickname"]

    @admin.display(description=_("ended"))
    def ended(self, match: PastMatch) -> str:
        return str(localize(timezone.localtime(match.last_hand.ended_at)))

    @admin.display(description=pgettext_lazy("match", "Scores"))
    def standings(self, match: PastMatch) -> str:
        return " · ".join(
            f"{each.name} {each.score.points:+,}" for each in score_sheet.places_in(match)
        )
