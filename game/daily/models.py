from hashlib import sha256

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.models.single_row import SingleRow
from game.models import Hand


class DailySettings(SingleRow):
    is_on = models.BooleanField(
        _("switched on"), default=True, help_text=_("If it is off, running hands still finish.")
    )

    class Meta:
        verbose_name = verbose_name_plural = _("settings of the day's deals")
        default_permissions = ["view", "change"]


class Day(models.Model):
    date = models.DateField(_("day"), primary_key=True)
    # Its date has passed, and its last hand has ended. Until then its deals are secret.
    is_closed = models.BooleanField(_("closed"), default=False)

    class Meta:
        verbose_name = _("day")
        verbose_name_plural = _("days")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def sealed_text(self) -> str:
        deals = self.deals.order_by("number")
        return "|".join(["daily", str(self), *(f"{deal.seed}:{deal.seat}" for deal in deals)])

    @property
    def commitment(self) -> str:
        return sha256(self.sealed_text.encode()).hexdigest()


class DayDeal(models.Model):
    day = models.ForeignKey(Day, models.PROTECT, db_index=False, related_name="deals")
    number = models.PositiveSmallIntegerField()  # from 1
    seed = models.CharField(max_length=64, unique=True)
    seat = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_day_deal")]

    def __str__(self) -> str:
        return f"deal {self.number} of {self.day_id}"


class Attempt(models.Model):
    """One person's play of a deal, or one bot level's."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="attempt")
    deal = models.ForeignKey(DayDeal, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    bot_level = models.CharField(max_length=8, blank=True)
    points = models.IntegerField(null=True)  # until the hand is finished
    is_on_its_day = models.BooleanField()  # else it is from the archive
    # Set as the day closes, so that a guest who registers later does not move the places.
    was_guest = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"], condition=Q(is_on_its_day=True), name="one_attempt"
            )
        ]

    def __str__(self) -> str:
        return f"attempt at {self.deal_id} in hand {self.hand_id}"
