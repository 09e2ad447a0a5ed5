from django import template

from game.hands import venues

register = template.Library()
register.filter("place", venues.place_of)
register.filter("is_secret", venues.is_secret)
