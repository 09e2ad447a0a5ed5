"""Cards as HTML. A table draws thousands a second, so each is built once per language."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, override

from game import wording
from game.engine.cards import Card, Rank, is_wild
from game.engine.moves import Play

register = template.Library()

_FEW = 6  # a play of no more cards than this has room to be drawn larger
_WORDED = ("BJ", "RJ", "WW")  # the cards with a word on their face


@register.simple_tag
def card_row(cards: str | Iterable[Card], wild_rank: Rank | None = None) -> SafeString:
    """Draw cards, which may be written as in a record: `3S 3H`."""
    return held_row(cards.split() if isinstance(cards, str) else cards, wild_rank, get_language())


def held_row(cards: Iterable[Card], wild_rank: Rank | None, language: str) -> SafeString:
    return _row([_face(card, is_wild(card, wild_rank), None, language) for card in cards])


@register.simple_tag
def play_row(play: Play, wild_rank: Rank | None = None) -> SafeString:
    """Draw a play, in which wild cards show what they stand for."""
    language = get_language()
    faces = [
        _face(card, True, rank, language)
        if is_wild(card, wild_rank)
        else _face(card, False, None, language)
        for card, rank in zip(play.cards, play.ranks, strict=True)
    ]
    return _row(faces, "cards few" if len(faces) <= _FEW else "cards")


@register.simple_tag
def card_backs(count: int) -> SafeString:
    return _row(
        [format_html('<span class="card" aria-hidden="true">{}</span>', _art("back"))] * count
    )


def _row(cards: Iterable[SafeString], classes: str = "cards") -> SafeString:
    return SafeString(f'<span class="{classes}">{"".join(cards)}</span>')


@cache
def _face(card: Card, wild: bool, stands_for: Rank | None, language: str) -> SafeString:
    with override(language):
        label, stand_in = wording.card_name(card), SafeString()
        if stands_for is not None:
            rank = wording.rank_name(stands_for)
            label = gettext("%(card)s as %(rank)s") % {"card": label, "rank": rank}
            stand_in = format_html(' data-as="{}"', rank)
    return format_html(
        '<span class="card{}" data-card="{}"{} role="img" aria-label="{}">{}</span>',
        " wild" if wild else "",
        card,
        stand_in,
        label,
        _art(art_name(card, language)),
    )


def art_name(card: Card, language: str) -> str:
    return f"{card}-en" if card in _WORDED and language == "en" else card


@cache
def _art(name: str) -> SafeString:
    sprite = static("img/cards.svg")
    return format_html('<svg><use href="{}#c{}"/></svg>', sprite, name)
