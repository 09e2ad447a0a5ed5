from django import template
from django.template.loader import render_to_string

from game.hands.models import Hand, HandSeat

register = template.Library()


@register.simple_tag
def own_star(hand: Hand, player_id: int | None) -> str:
    """Draw the star of a hand that this player finished; of any other, nothing."""
    own = HandSeat.objects.filter(hand=hand, player=player_id, has_won__isnull=False)
    if not player_id or not (stars := list(own.values_list("star", flat=True))):
        return ""
    return render_to_string("study/history/star.html", {"slug": hand.slug, "is_on": stars[0]})
