"""A player's public page, and the card that a tap on a seat opens."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_stubs_ext import StrOrPromise

from accounts.models import Player, Task
from accounts.progress import rewards
from game import wording
from game.characters import character_of
from game.friends.views import relation_to
from game.hands import venues
from game.hands.models import Career, permille
from game.study.history import form, hand_list, reviewing
from game.tables.options import MODES
from game.tournaments.views import pages as tournaments

RECENT_HANDS = 3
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
@vary_on_headers("HX-Target")
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the page; or to htmx, once master has been through the hands, that panel alone."""
    is_own = request.user.pk == pk
    study = {
        "form_of_play": is_own and form.summary_of(pk),
        "unreviewed": is_own and len(reviewing.unreviewed(pk)),
    }
    if is_own and request.headers.get("HX-Target") == "accuracy":
        return render(request, "study/history/form.html", study)
    players = Player.objects.filter(deleted_at=None).select_related("career", "companion__pet")
    player = get_object_or_404(players, pk=pk)
    career = getattr(player, "career", None) or Career()
    context = study | {
        "player": player,
        "is_own": is_own,
        "hands": hand_list.page_of(pk, {}, is_own=is_own, size=RECENT_HANDS),
        "relation": relation_to(request, player),
        "waiting_coins": is_own and rewards.waiting_coins(player, timezone.now()),
        "is_banned": player.is_banned(timezone.now()),
        "career": career,
        "results": _results(career),
        "tournaments": tournaments.profile_context(player, request.GET.get("places")),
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
