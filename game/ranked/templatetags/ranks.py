from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.ranked import ranks

register = template.Library()
register.filter("rank", ranks.rank_of)
register.filter("rank_at", ranks.rank_at)


@register.simple_tag
def emblem(rank: ranks.Rank, is_named: bool = False) -> SafeString:
    """Unless the rank's name stands beside it, the picture says it."""
    return format_html(
        '<img class="rank-emblem" src="{}" alt="{}" width="64" height="64">',
        static(f"img/ranks/{rank.slug}.svg"),
        "" if is_named else rank.name,
    )


@register.filter
def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}"
    return text.replace("-", "−") if float(text) else text[1:]
