"""The bots' characters, in the order of their names. None of this affects how a bot plays."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Character(NamedTuple):
    motto: StrOrPromise
    voice: str
    talks: int  # in this many of a hundred moments that invite it
    # Keys of quick phrases and emoji.
    on_win: str
    on_loss: str
    on_bomb: str = "shock"


CHARACTERS = (
    Character(pgettext_lazy("motto", "Every card is accounted for."), "man", 20, "cool", "nice"),
    Character(
        pgettext_lazy("motto", "Tea first, cards second."), "woman", 35, "tea", "nice", "tea"
    ),
    Character(pgettext_lazy("motto", "The more, the merrier."), "woman", 50, "again", "again"),
    Character(pgettext_lazy("motto", "Win or lose, there is supper."), "man", 40, "laugh", "cry"),
    Character(
        pgettext_lazy("motto", "One step at a time."), "woman", 20, "smile", "thumb", "thumb"
    ),
    Character(
        pgettext_lazy("motto", "I like a hand that goes bang."), "man", 50, "cool", "cards", "laugh"
    ),
    Character(pgettext_lazy("motto", "…"), "man", 5, "smile", "tea"),
    Character(pgettext_lazy("motto", "It all depends on the wind."), "woman", 35, "smile", "cards"),
    Character(
        pgettext_lazy("motto", "Slow work makes fine work."), "man", 20, "tea", "nice", "thumb"
    ),
    Character(pgettext_lazy("motto", "Small cards count too."), "woman", 40, "rose", "oops"),
    Character(pgettext_lazy("motto", "A hard nut to crack."), "man", 25, "cool", "again"),
    Character(pgettext_lazy("motto", "Always on the farmers' side."), "woman", 30, "laugh", "oops"),
)


def character_of(bot_number: int) -> Character:
    return CHARACTERS[bot_number % len(CHARACTERS)]
