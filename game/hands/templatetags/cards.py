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

_WORDED = ("BJ", "RJ", "WW")  # the cards with a word on their face

_Shown = tuple[Card, bool, Rank | None]  # a card, whether it is wild, and what it stands for


@register.simple_tag
def card_row(cards: str | Iterable[Card], wild_rank: Rank | None = None) -> SafeString:
    """Draw cards, which may be written as in a record: `3S 3H`."""
    language, held = get_language(), cards.split() if isinstance(cards, str) else cards
    return _row([_face(card, is_wild(card, wild_rank), None, language) for card in held])


@register.simple_tag
def play_row(play: Play, wild_rank: Rank | None = None) -> SafeString:
    """Draw a play, in which wild cards show what they stand for."""
    language = get_language()
    return _row([_face(*shown, language) for shown in _shown_in(play, wild_rank)])


@register.simple_tag
def card_backs(count: int) -> SafeString:
    return _row(
        [format_html('<span class="card" aria-hidden="true">{}</span>', _art("back"))] * count
    )


def named_row(cards: Iterable[Card], wild_rank: Rank | None, language: str) -> SafeString:
    """Name cards for the table's script to draw, which takes a third of the bytes."""
    return _row([_name(card, is_wild(card, wild_rank), None, language) for card in cards])


@register.simple_tag
def named_cards(cards: Iterable[Card], wild_rank: Rank | None) -> SafeString:
    return named_row(cards, wild_rank, get_language())


def named_play(play: Play, wild_rank: Rank | None, language: str) -> SafeString:
    return _row([_name(*shown, language) for shown in _shown_in(play, wild_rank)])


@register.simple_tag
def card_art() -> SafeString:
    """Tell the table's script how to draw a card that is only named."""
    return format_html(
        '<template id="card-art" data-sprite="{}" data-edition="{}"><svg><use/></svg></template>',
        static("img/cards.svg"),
        _edition(get_language()),
    )


def _shown_in(play: Play, wild_rank: Rank | None) -> list[_Shown]:
    return [
        (card, True, rank) if is_wild(card, wild_rank) else (card, False, None)
        for card, rank in zip(play.cards, play.ranks, strict=True)
    ]


def _row(cards: Iterable[SafeString]) -> SafeString:
    return SafeString(f'<span class="cards">{"".join(cards)}</span>')


@cache
def _face(card: Card, wild: bool, stands_for: Rank | None, language: str) -> SafeString:
    return format_html(
        '<span class="card{}" {} role="img">{}</span>',
        " wild" if wild else "",
        _attributes(card, stands_for, language),
        _art(art_name(card, language)),
    )


@cache
def _name(card: Card, wild: bool, stands_for: Rank | None, language: str) -> SafeString:
    tag = '<i class="wild" {}></i>' if wild else "<i {}></i>"
    return format_html(tag, _attributes(card, stands_for, language))


def _attributes(card: Card, stands_for: Rank | None, language: str) -> SafeString:
    with override(language):
        label, stand_in = wording.card_name(card), SafeString()
        if stands_for is not None:
            rank = wording.rank_name(stands_for)
            label = gettext("%(card)s as %(rank)s") % {"card": label, "rank": rank}
            stand_in = format_html(' data-as="{}"', rank)
    return format_html('data-card="{}"{} aria-label="{}"', card, stand_in, label)


def _edition(language: str) -> str:
    return "-en" if language == "en" else ""


def art_name(card: Card, language: str) -> str:
    return card + _edition(language) if card in _WORDED else card


@cache
def _art(name: str) -> SafeString:
    sprite = static("img/cards.svg")
    return format_html('<svg><use href="{}#c{}"/></svg>', sprite, name)
