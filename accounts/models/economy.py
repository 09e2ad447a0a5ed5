from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.base import AT_MOST_A_FORTUNE, SingleRow


class Economy(SingleRow):
    """What the house gives away."""

    starting_coins = models.PositiveIntegerField(
        _("starting coins"), default=5000, validators=[AT_MOST_A_FORTUNE]
    )
    relief_below = models.PositiveIntegerField(
        _("relief is for those with fewer coins than"), default=500, validators=[AT_MOST_A_FORTUNE]
    )
    relief_coins = models.PositiveIntegerField(
        _("coins per relief claim"),
        default=1000,
        validators=[MinValueValidator(1), AT_MOST_A_FORTUNE],
    )
    relief_per_day = models.PositiveSmallIntegerField(
        _("relief claims per day"),
        default=3,
        validators=[MaxValueValidator(100)],
        help_text=_("0 switches relief off."),
    )
    sign_in_coins = models.PositiveIntegerField(
        _("daily sign-in reward"),
        default=200,
        validators=[AT_MOST_A_FORTUNE],
        help_text=_("0 switches the daily sign-in off."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("economy")
        default_permissions = ["view", "change"]
        constraints = [
            models.CheckConstraint(condition=models.Q(id=1), name="one_economy"),
            models.CheckConstraint(condition=models.Q(relief_coins__gt=0), name="relief_positive"),
        ]

    def clean(self) -> None:
        if self.relief_per_day and self.relief_below == 0:
            raise ValidationError({"relief_below": _("Nobody has fewer than 0 coins.")})
        if self.starting_coins == self.relief_per_day == self.sign_in_coins == 0:
            raise ValidationError(_("With these figures a new player could never get a coin."))

    @property
    def first_day_coins(self) -> int:
        """The most that a new player can have without playing."""
        coins = self.starting_coins
        for _claim in range(self.relief_per_day):
            if coins >= self.relief_below:
                break
            coins += self.relief_coins
        return coins + self.sign_in_coins
