"""The ways to play that suit each number of people."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.engine.rules import Mode
from game.private.live_match import GivingWay
from game.private.turns import MOST_PEOPLE

_BIDDING = (Mode.CLASSIC, Mode.TOURNAMENT)
_FOR_THREE = (Mode.CLASSIC, Mode.HAPPY, Mode.TOURNAMENT)
_TOO_MANY = range(4, MOST_PEOPLE + 1)
HOUSE_NAME = _("Together against the house")


@dataclass(frozen=True)
class Way:
    name: StrOrPromise
    about: StrOrPromise
    people: range
    modes: tuple[Mode, ...] = _FOR_THREE
    bots: int = 0  # in the last seats
    has_house: bool = False  # which is the last bot
    giving_way: GivingWay = GivingWay.IN_TURN


WAYS = {
    "bots": Way(
        _("With two bots"),
        _("The cards come at once. A friend who drops in takes a bot's seat."),
        range(1, 2),
        bots=2,
    ),
    "one_on_one": Way(
        _("One on one with a bot"), _("The game for two."), range(1, 2), (Mode.TWO,), bots=1
    ),
    "two": Way(
        _("The game for two"), _("Against each other, with no bot."), range(2, 3), (Mode.TWO,)
    ),
    "house": Way(
        HOUSE_NAME,
        _("You are always the farmers. A bot gets good cards, and bids 3."),
        range(2, 3),
        _BIDDING,
        bots=1,
        has_house=True,
    ),
    "third": Way(
        _("With a bot as the third"), _("Anyone may be the landlord."), range(2, 3), bots=1
    ),
    "three": Way(_("A table of three"), _("Anyone else who comes can take turns."), range(3, 4)),
    "turns": Way(
        _("Take turns"), _("After each hand, whoever has played longest has a rest."), _TOO_MANY
    ),
    "loser": Way(
        _("The loser gives way"),
        _("A losing landlord, or the losing farmer with more cards left."),
        _TOO_MANY,
        giving_way=GivingWay.LOSER,
    ),
}
PLAIN = WAYS["three"]


def ways_for(people: int) -> dict[str, Way]:
    return {slug: way for slug, way in WAYS.items() if people in way.people}


def hands_for(people: int) -> int:
    """Suggest a match's length. Taking turns, it lets everyone play six hands."""
    return 2 * max(people, 3)
