from datetime import datetime

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.models.base import AT_MOST_A_FORTUNE, SMALL, SingleRow
from accounts.models.unlockable import Unlockable
from game.engine.rules import Mode, Rules, Wild
from game.tables.options import MODES, WILDS, Paced, rules_of
from game.tables.seating.admission import shortfall

_UP_TO_A_MILLION = [MinValueValidator(1), MaxValueValidator(1_000_000)]


class RoomSettings(SingleRow):
    """What holds in every room, whatever the room's own options say."""

    is_lenient = models.BooleanField(
        _("allow four with two and loose wings in all rooms"),
        default=False,
        help_text=_(
            "Most players know these from other apps. It applies from the next deal. "
            "Switched off, each room follows its own options again."
        ),
    )

    class Meta:
        app_label = "game"
        verbose_name = verbose_name_plural = _("rules for all rooms")
        default_permissions = ["view", "change"]
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_room_settings")]

    @property
    def options(self) -> dict[str, bool]:
        return {"four_with_two": True, "loose_wings": True} if self.is_lenient else {}


class Room(Unlockable, Paced):
    """A place to play for coins. An edit applies from the next deal on."""

    slug = models.SlugField(_("name in URLs"), unique=True)
    position = models.PositiveSmallIntegerField(
        _("place in the lobby"), default=0, validators=[SMALL]
    )

    mode = models.CharField(_("rule set"), max_length=16, choices=MODES, default="classic")
    wild = models.CharField(_("wild cards"), max_length=8, choices=WILDS, default="none")
    rate = models.PositiveIntegerField(_("rate"), default=10, validators=_UP_TO_A_MILLION)
    challenge = models.BooleanField(
        _("challenge, follow and counter"), default=True, help_text=_("Classic rules only.")
    )
    reveal = models.BooleanField(_("revealing"), default=True)
    four_with_two = models.BooleanField(_("four with two"), default=False)
    loose_wings = models.BooleanField(_("an aeroplane's wings may share a rank"), default=False)
    super_double = models.BooleanField(
        _("super double"), default=False, help_text=_("Happy rules only.")
    )
    is_clumped = models.BooleanField(
        _("clumped deal"), default=False, help_text=_("Equal ranks stay together: many more bombs.")
    )
    guided_auto = models.BooleanField(
        _("a bot plays for players on auto-play"),
        default=True,
        help_text=_("Otherwise auto-play only passes, or leads the lowest card."),
    )
    farmer_cap = models.PositiveIntegerField(
        _("farmer's cap"),
        default=200,
        validators=_UP_TO_A_MILLION,
        help_text=_("Happy rules only."),
    )
    landlord_cap = models.PositiveIntegerField(
        _("landlord's cap"),
        default=400,
        validators=_UP_TO_A_MILLION,
        help_text=_("Happy rules only."),
    )

    least_coins = models.PositiveIntegerField(
        _("coins needed"), default=200, validators=[MinValueValidator(1), AT_MOST_A_FORTUNE]
    )
    experience = models.PositiveSmallIntegerField(
        _("experience for a win"),
        default=10,
        validators=[SMALL],
        help_text=_("A landlord gets double."),
    )

    bot_wait_s = models.PositiveSmallIntegerField(
        _("seconds before bots fill a table"),
        default=5,
        null=True,
        blank=True,
        validators=[MaxValueValidator(600)],
        help_text=_("Leave empty for a room without bots."),
    )
    idle_s = models.PositiveSmallIntegerField(
        _("seconds to choose to play again"),
        default=30,
        validators=[MinValueValidator(5), MaxValueValidator(600)],
    )
    deal_card_ms = models.PositiveSmallIntegerField(
        _("milliseconds between dealt cards"),
        default=300,
        validators=[MinValueValidator(50), MaxValueValidator(2000)],
        help_text=_("Happy rules only."),
    )

    class Meta:
        app_label = "game"
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        ordering = ["position", "id"]

    def clean(self) -> None:
        if (self.mode, self.wild) == (Mode.HAPPY, Wild.CARD):
            raise ValidationError({"wild": _("The extra wild card does not go with happy rules.")})

    @property
    def rules(self) -> Rules:
        return rules_of(vars(self) | RoomSettings.current().options)

    def obstacle(self, player: Player, now: datetime) -> StrOrPromise | None:
        """Say why this player may not sit here, lazily: another thread may show the text."""
        if not self.is_offered:
            return _("This room is closed.")
        return shortfall(player, now, least_level=self.least_level, least_coins=self.least_coins)
