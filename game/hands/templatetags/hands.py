import re

from django import template
from django.utils.safestring import SafeString

from game import wording
from game.hands import venues

_DURING = re.compile(r'data-from="(\d+)" data-until="(\d+)"')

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


@register.simple_tag
def during(moves: range | int) -> SafeString:
    """Give the attributes that show an element only at these moves, for js/replay.js."""
    moves = range(moves, moves + 1) if isinstance(moves, int) else moves
    return SafeString(f'data-from="{moves.start}" data-until="{moves.stop}"')


@register.filter(is_safe=True)
def at_move(html: str, move: int) -> str:
    """Hide what `during` does not show at this move, so that the page needs no script to open."""
    return _DURING.sub(lambda it: it[0] + " hidden" * (not int(it[1]) <= move < int(it[2])), html)


@register.filter
def chance(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def percent(permille: int) -> str:
    return f"{permille / 10:.1f}%"


@register.filter
def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}"
    return text if float(text) else text[1:]
