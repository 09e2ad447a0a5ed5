"""A player's public page, and the card that a tap on a seat opens."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.models import Player, Task
from accounts.progress import rewards
from game import wording
from game.characters import character_of
from game.friends.views import relation_to
from game.hands import venues
from game.hands.models import Career, HandSeat, permille
from game.study.coach import accuracy
from game.tables.options import MODES
from game.tournaments.views import pages as tournaments

HANDS_PER_PAGE = 15
_RULE_SETS = {
    **MODES,
    Task.Scope.WILD: pgettext_lazy("rule set", "Wild cards"),
}


class Tally(NamedTuple):
    hands: int
    wins: int

    @property
    def permille(self) -> int:
        return permille(self.wins, self.hands)


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    players = Player.objects.filter(deleted_at=None).select_related("career", "companion__pet")
    player = get_object_or_404(players, pk=pk)
    career = getattr(player, "career", None) or Career()
    is_own = request.user.pk == player.pk
    page, seats = _hands(player, request.GET.get("page"), with_private=is_own)
    context = {
        "player": player,
        "is_own": is_own,
        "relation": relation_to(request, player),
        "waiting_coins": is_own and rewards.waiting_coins(player, timezone.now()),
        "is_banned": player.is_banned(timezone.now()),
        "career": career,
        "results": _results(career),
        "tournaments": tournaments.profile_context(player, request.GET.get("places")),
        "form_of_play": accuracy.summary_of(player.pk) if is_own else None,
        "page_obj": page,
        "seats": seats,
    }
    return render(request, "pages/profile.html", context)


def _results(career: Career) -> list[tuple[StrOrPromise, list[Tally]]]:
    """Tally each rule set that has been played: as landlord, as farmer, and in all."""
    names = _RULE_SETS | {each.scope: each.label for each in venues.VENUES.values() if each.scope}
    played = [(name, career.results[key]) for key, name in names.items() if key in career.results]
    rows = [(name, [Tally(*roles["landlord"]), Tally(*roles["farmer"])]) for name, roles in played]
    if len(rows) > 1:
        totals = [_sum([tallies[role] for _, tallies in rows]) for role in (0, 1)]
        rows.append((pgettext_lazy("results", "In all"), totals))
    return [(name, [*tallies, _sum(tallies)]) for name, tallies in rows]


def _sum(tallies: list[Tally]) -> Tally:
    return Tally(sum(tally.hands for tally in tallies), sum(tally.wins for tally in tallies))


def _hands(
    player: Player, number: str | None, *, with_private: bool
) -> tuple[Page[int], list[HandSeat]]:
    # A hand's link opens its replay, so only the owner is shown those of private tables.
    finished = HandSeat.objects.filter(player=player, has_won__isnull=False).order_by("-hand")
    if not with_private:
        finished = finished.exclude(hand__venue__in=venues.where(is_public=False))
    # Paging the ids alone keeps a late page from reading every hand before it.
    page = Paginator(finished.values_list("pk", flat=True), HANDS_PER_PAGE).get_page(number)
    seats = HandSeat.objects.filter(pk__in=list(page)).select_related("hand__room")
    return page, list(seats.order_by("-hand"))


@require_safe
def player_card(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("career"), pk=pk)
    context = {
        "player": player,
        "career": getattr(player, "career", None),
        "relation": relation_to(request, player),
    }
    return render(request, "pages/seat_cards/player.html", context)


@require_safe
def bot_card(request: HttpRequest, level: str, number: int) -> HttpResponse:
    if level not in wording.LADDER_STEPS:
        raise Http404
    context = {
        "name": wording.bot_name(number),
        "face": wording.bot_avatar(number),
        "level": wording.LADDER_STEPS[level],
        "motto": character_of(number).motto,
        "step": level,
    }
    return render(request, "pages/seat_cards/bot.html", context)
