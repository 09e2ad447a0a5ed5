from django import template

from game.tables import venues

register = template.Library()
register.filter("place", venues.place_of)


@register.filter
def percent(permille: int) -> str:
    return f"{permille / 10:.1f}%"
