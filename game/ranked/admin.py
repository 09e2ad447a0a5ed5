"""Ranked play in the admin. No par is shown: an operator may be playing."""

from datetime import datetime

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, SingleRowAdmin, player_column
from accounts.admin.measures import Measure
from accounts.models import Player
from game.ranked import ranks, standings
from game.ranked.models import RankedSettings, Standing
from game.ranked.rating import Rated

admin.site.register(RankedSettings, SingleRowAdmin)


@admin.register(Standing)
class StandingAdmin(ReadOnlyAdmin[Standing]):
    list_display = fields = ("who", "season", "rank", "rating", "best", "hands")
    list_display_links = None
    list_filter = ["season"]
    list_select_related = ["player", "season"]
    ordering = ["-season", "-rating"]
    search_fields = ["player__nickname"]
    who = player_column("player")

    @admin.display(description=_("rank"))
    def rank(self, standing: Standing) -> str:
        return str(ranks.rank_of(standing.rated).name)


class ResetRating(Measure):
    title = _("Reset the rating")
    explanation = _(
        "The player starts ranked play again as a newcomer, and can read the reason. "
        "Past hands and past seasons' badges stay. This cannot be undone."
    )
    permission = "ranked.reset_rating"
    is_for_programs = True
    carry_out = staticmethod(standings.reset)

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return standings.rated_now(player.pk) != Rated()
