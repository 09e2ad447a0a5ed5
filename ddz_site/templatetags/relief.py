from django import template
from django.utils import timezone

from accounts.views.common import viewer
from game.pages import coins

register = template.Library()


@register.inclusion_tag("accounts/parts/relief.html", takes_context=True)
def relief_on_offer(context: template.Context) -> dict[str, object]:
    """Show the relief's button, if the reader can claim it now."""
    request = context["request"]
    player = viewer(request)
    relief = coins.relief_status(player, timezone.now()) if player else None
    return {"relief": relief if relief and relief.can_claim else None, "request": request}
