from typing import Any

from django import template

from game.tournaments.models import Medals
from game.tournaments.models.event import FORMATS

register = template.Library()


@register.inclusion_tag("tournaments/parts/medals.html")
def medals(tally: int) -> dict[str, Any]:
    return {"counts": Medals.counts(tally)}


@register.filter
def format_name(stage_format: str) -> str:
    return str(FORMATS[stage_format])
