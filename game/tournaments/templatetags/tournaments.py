from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Player
from game.tournaments.models import Medals
from game.tournaments.models.event import FORMATS
from game.tournaments.views import calls

register = template.Library()


@register.simple_tag(takes_context=True)
def tournament_call(context: template.Context) -> SafeString:
    request = context.get("request")
    if request is None:
        return SafeString()
    player = context.get("user")
    if isinstance(player, Player) and (found := calls.context_for(player, request.path)):
        return render_to_string("tournaments/call.html", found | {"needs_style": True})
    return SafeString()


@register.inclusion_tag("tournaments/parts/medals.html")
def medals(tally: int) -> dict[str, Any]:
    return {"counts": Medals.counts(tally)}


@register.filter
def format_name(stage_format: str) -> str:
    return str(FORMATS[stage_format])
