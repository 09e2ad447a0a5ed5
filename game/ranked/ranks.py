"""The named ranks, from bamboo to pearl."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.ranked.rating import Rated


class Rank(NamedTuple):
    slug: str  # of its emblem, in img/ranks/
    name: StrOrPromise
    least: int


UNRANKED = Rank("unranked", pgettext_lazy("rank", "Unranked"), 0)
RANKS = (
    Rank("bamboo", pgettext_lazy("rank", "Bamboo"), 0),
    Rank("bronze", pgettext_lazy("rank", "Bronze"), 1400),
    Rank("silver", pgettext_lazy("rank", "Silver"), 1520),
    Rank("gold", pgettext_lazy("rank", "Gold"), 1640),
    Rank("jade", pgettext_lazy("rank", "Jade"), 1760),
    Rank("agate", pgettext_lazy("rank", "Agate"), 1880),
    Rank("pearl", pgettext_lazy("rank", "Pearl"), 2000),
)
WIDTH = RANKS[2].least - RANKS[1].least


def rank_at(rating: int) -> Rank:
    return next((rank for rank in reversed(RANKS) if rating >= rank.least), RANKS[0])


def rank_of(rated: Rated) -> Rank:
    return UNRANKED if rated.is_provisional else rank_at(rated.rating)


def rank_above(rating: int) -> Rank | None:
    return next((rank for rank in RANKS[1:] if rank.least > rating), None)
