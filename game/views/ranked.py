"""The page of ranked play, and its part of a profile."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import line_chart
from accounts.auth import throttle
from accounts.models import Player
from game.ranked import ranks, rating, seasons, standings
from game.ranked.models import RankedSettings, RatingChange, Standing
from game.tables.runtime.process import tables
from game.tables.venues import ranked
from game.tables.views.table import take_to_seat

RECENT_HANDS, CHARTED_HANDS = 8, 100


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    rated, season = standings.rated_now(request.user.pk), seasons.latest()
    rank, above = ranks.rank_of(rated), ranks.rank_above(rated.rating)
    recent = _changes_of(request.user.pk).select_related("hand__hand")[:RECENT_HANDS]
    context = {
        "is_on": RankedSettings.current().is_on,
        "rated": rated,
        "rank": rank,
        "above": above,
        "to_go": above and above.least - rated.rating,
        "climbed": above and max(ranks.WIDTH - (above.least - rated.rating), 0),
        "rank_width": ranks.WIDTH,
        "ranks": ranks.RANKS,
        "established": rating.ESTABLISHED,
        "season": season,
        "days_left": season and max((seasons.end_of(season) - timezone.now()).days + 1, 1),
        "recent": recent,
    }
    return render(request, "ranked/page.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    address = throttle.disguised(request.META.get("REMOTE_ADDR", ""))
    return take_to_seat(request, lambda player: ranked.sit(tables, player, address), "ranked")


def profile_context(player: Player) -> dict[str, object] | None:
    changes = list(_changes_of(player.pk)[:CHARTED_HANDS])[::-1]
    if not changes:
        return None
    past = Standing.objects.filter(player=player, season__ended_at__isnull=False)
    return {
        "rated": standings.rated_now(player.pk),
        "hands": len(changes),
        "chart": line_chart.of([changes[0].before, *(change.after for change in changes)]),
        "badges": past.filter(weight__gte=rating.ESTABLISHED).order_by("-season"),
    }


def _changes_of(player_id: int | None) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(player=player_id or 0).order_by("-hand_id")
