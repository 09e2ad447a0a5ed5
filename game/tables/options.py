"""What an operator or a host chooses for a table: the rule set, the clocks and the bots."""

from collections.abc import Mapping
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game import wording
from game.engine.rules import Dealing, Mode, Rules, Wild

CLOCK_RANGE = [MinValueValidator(3), MaxValueValidator(300)]


class Paced(models.Model):
    """The clocks and bots that an operator sets for a venue's tables."""

    play_s = models.PositiveSmallIntegerField(
        _("seconds to play"), default=20, validators=CLOCK_RANGE
    )
    auction_s = models.PositiveSmallIntegerField(
        _("seconds to bid, call or grab"), default=15, validators=CLOCK_RANGE
    )
    other_s = models.PositiveSmallIntegerField(
        _("seconds for other questions"), default=8, validators=CLOCK_RANGE
    )
    bot_level = models.CharField(
        _("bot level"), max_length=8, choices=wording.BOT_LEVELS, default="normal"
    )
    bot_pause_ms = models.PositiveSmallIntegerField(
        _("a bot's usual pause, in milliseconds"),
        default=1000,
        validators=[MaxValueValidator(5000)],
    )
    card_counter = models.BooleanField(_("card counter"), default=True)

    class Meta:
        abstract = True


MODES = {
    Mode.CLASSIC.value: pgettext_lazy("rule set", "Classic"),
    Mode.HAPPY.value: pgettext_lazy("rule set", "Happy"),
    Mode.TWO.value: pgettext_lazy("rule set", "Two players"),
}
WILDS = {
    Wild.NONE.value: pgettext_lazy("wild cards", "No wild cards"),
    Wild.CARD.value: pgettext_lazy("wild cards", "One wild card"),
    Wild.RANK.value: pgettext_lazy("wild cards", "Four wild cards"),
}
_EVERYWHERE = ("rate", "four_with_two", "loose_wings")
_FOR_THREE = (*_EVERYWHERE, "wild", "reveal", "is_clumped")
_OPTIONS_OF = {
    Mode.CLASSIC: (*_FOR_THREE, "challenge"),
    Mode.HAPPY: (*_FOR_THREE, "farmer_cap", "landlord_cap", "super_double"),
    Mode.TOURNAMENT: (*_FOR_THREE, "challenge"),
    Mode.TWO: _EVERYWHERE,
}


def rules_of(chosen: Mapping[str, Any]) -> Rules:
    """Build a room's or a private table's rules, without the options that their mode lacks."""
    options = {key: chosen[key] for key in _OPTIONS_OF[chosen["mode"]]}
    return Rules.of(
        chosen["mode"],
        deal=Dealing.CLUMPED if options.pop("is_clumped", False) else Dealing.EVEN,
        guided_auto=chosen.get("guided_auto", True),  # only a room has the choice
        **options,
    )
