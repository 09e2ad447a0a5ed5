"""The kinds of game. The lobby has a tile for each, and its rooms lie behind it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.engine.rules import Mode, Wild
from game.rooms.models import Room


class Hall(NamedTuple):
    slug: str  # also names its picture
    name: StrOrPromise
    motto: StrOrPromise
    blurb: StrOrPromise


CLASSIC = Hall(
    "classic",
    pgettext_lazy("hall", "Classic"),
    _("Bid for the land"),
    _("Bid 1, 2 or 3 to be the landlord."),
)
HAPPY = Hall(
    "happy",
    pgettext_lazy("hall", "Happy"),
    _("Grab and double"),
    _("Grab, double and reveal: the multiplier soars."),
)
WILD = Hall(
    "wild",
    pgettext_lazy("hall", "Wild"),
    _("Any rank"),
    _("A wild card stands for any rank but a joker."),
)
CLUMPED = Hall(
    "clumped",
    pgettext_lazy("hall", "No shuffle"),
    _("More bombs"),
    _("The cards are hardly shuffled, so bombs are everywhere."),
)
TWO = Hall(
    "two",
    pgettext_lazy("hall", "For two"),
    _("One on one"),
    _("One landlord, one farmer, and no third to wait for."),
)
HALLS = {hall.slug: hall for hall in (CLASSIC, HAPPY, WILD, CLUMPED, TWO)}


def hall_of(room: Room) -> Hall:
    """Place a room by what sets it apart the most."""
    if room.mode == Mode.TWO:
        return TWO
    if room.wild != Wild.NONE:
        return WILD
    if room.is_clumped:
        return CLUMPED
    return HAPPY if room.mode == Mode.HAPPY else CLASSIC
