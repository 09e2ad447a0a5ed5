"""The page of ranked play, and its part of a profile."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts import line_chart
from accounts.auth import sightings, throttle
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.views.common import fresh_page
from game.ranked import ranks, rating, seasons, standings, takings, venue
from game.ranked.models import RankedSettings, RatingChange, RatingReset, Standing
from game.tables.runtime.process import tables
from game.tables.views.table import take_to_seat

RECENT_HANDS, CHARTED_HANDS = 8, 100


@fresh_page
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
        "most_from_one": takings.MOST_FROM_ONE,
        "reset": rated.is_provisional and _latest_reset(request.user.pk),
    }
    return render(request, "ranked/page.html", context)


@queued_as(Errand.NEW_SEAT)
@require_POST
def play(request: HttpRequest) -> HttpResponse:
    remote = request.META.get("REMOTE_ADDR", "")
    address = throttle.disguised(remote) if sightings.is_known(remote) else ""
    return take_to_seat(request, lambda player: venue.sit(tables, player, address), "ranked")


def profile_context(player: Player) -> dict[str, object] | None:
    changes = list(_changes_of(player.pk)[:CHARTED_HANDS])[::-1]
    if not changes:
        return None
    if reset := _latest_reset(player.pk):
        changes = [change for change in changes if change.hand_id > reset.after_hand]
    ratings = [change.before for change in changes[:1]] + [change.after for change in changes]
    past = Standing.objects.filter(player=player, season__ended_at__isnull=False)
    return {
        "rated": standings.rated_now(player.pk),
        "hands": len(changes),
        "chart": ratings and line_chart.of(ratings),
        "badges": past.filter(weight__gte=rating.ESTABLISHED).order_by("-season"),
    }


def _latest_reset(player_id: int | None) -> RatingReset | None:
    return RatingReset.objects.filter(player=player_id or 0).select_related("entry").last()


def _changes_of(player_id: int | None) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(player=player_id or 0).order_by("-hand_id")
