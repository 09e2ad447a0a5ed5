from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player
from game.ranked import ranks, standings, views
from game.ranked.models import RankedSettings
from game.ranked.rating import Rated

register = template.Library()
register.filter("rank", ranks.rank_of)
register.filter("rank_at", ranks.rank_at)
register.filter("as_rated", lambda pair: Rated(*pair))
register.simple_tag(views.profile_context, name="ranked_profile")


@register.simple_tag
def rating_of(player: Player | str, bot_step: str = "") -> Rated:
    return standings.rated_now(player.pk) if isinstance(player, Player) else Rated.bot(bot_step)


@register.simple_tag
def is_ranked_on() -> bool:
    return RankedSettings.current().is_on


@register.simple_tag
def emblem(rank: ranks.Rank, is_named: bool = False) -> SafeString:
    """Draw a rank's emblem. Its alt text names the rank, unless the name stands beside it."""
    return format_html(
        '<img class="rank-emblem" src="{}" alt="{}" width="64" height="64">',
        static(f"img/ranks/{rank.slug}.svg"),
        "" if is_named else rank.name,
    )
