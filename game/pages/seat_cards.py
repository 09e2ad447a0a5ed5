"""The card that a tap on a seat opens."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.languages import local_name
from accounts.models import Player
from game import wording
from game.characters import character_of
from game.friends.views import relation_to


@require_safe
def player_card(request: HttpRequest, pk: int) -> HttpResponse:
    """It has nothing that the profile lacks."""
    player = get_object_or_404(Player.objects.select_related("career"), pk=pk)
    context = {
        "player": player,
        "title_name": local_name(player.title),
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
