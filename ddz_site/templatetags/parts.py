"""The small pictures that every template may use. Tags, since an include is slow."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from accounts.levels import title_of

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon icon-{0}" aria-hidden="true"><use href="{1}#{0}"/></svg>',
        name,
        static("img/icons.svg"),
    )


@register.simple_tag
@cache
def avatar(name: str) -> SafeString:
    source = static(f"img/avatars/{name or 'bot'}.svg")
    return format_html('<img class="avatar" src="{}" alt="" width="40" height="40">', source)


@register.simple_tag
@cache
def title_emblem(level: int) -> SafeString:
    """Show the emblem of the title that is held at this level."""
    source = static(f"img/titles/{title_of(level).level}.svg")
    return format_html('<img class="title-emblem" src="{}" alt="" width="40" height="40">', source)


@register.simple_tag
@cache
def picture(name: str) -> str:
    return static(f"img/{name}.svg")


@register.simple_tag
@cache
def pet(name: str, stage: int = 1, mood: str = "") -> SafeString:
    return format_html(
        '<span class="pet" data-stage="{}"{}><img src="{}" alt="" width="64" height="64"></span>',
        stage or 1,
        format_html(' data-mood="{}"', mood) if mood else "",
        static(f"img/pets/{name}.svg"),
    )


@register.simple_tag
def coins(amount: int, signed: bool = False) -> SafeString:
    """Show an amount of coins. `signed` adds a plus sign to a gain, and a colour."""
    is_change = signed and amount != 0
    return format_html(
        '<span class="coins{}">{}<span class="visually-hidden">{} </span>{}{}</span>',
        (" win" if amount > 0 else " loss") if is_change else "",
        icon("coin"),
        gettext("Coins"),
        "+" if signed and amount > 0 else "",
        number_format(amount, force_grouping=True),
    )
