from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game import wording
from game.hands import venues

register = template.Library()
register.filter("bot_level", lambda level: wording.BOT_LEVELS.get(level, ""))
register.filter("combination_name", wording.combination_name)
register.filter("event_name", wording.event_name)
register.filter("rank_name", wording.rank_name)
register.filter("rules_anchor", wording.rules_anchor)
register.filter("winners", wording.winners)
register.filter("concession", wording.concession)
register.filter("place", venues.place_of)
register.filter("is_secret", venues.is_secret)


@register.simple_tag(takes_context=True)
def during(context: template.Context, moves: range | int) -> SafeString:
    """Give the attributes that show an element only at these moves, for js/replay.js."""
    moves = range(moves, moves + 1) if isinstance(moves, int) else moves
    hidden = "" if context.get("move") in moves else " hidden"
    return format_html('data-from="{}" data-until="{}"{}', moves.start, moves.stop, hidden)


@register.filter
def chance(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def percent(permille: int) -> str:
    return f"{permille / 10:.1f}%"


@register.filter
def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}"
    return text.replace("-", "−") if float(text) else text[1:]
