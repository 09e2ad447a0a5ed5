from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.auth.browsers import MARK_LENGTH
from accounts.models import Player
from accounts.models.base import Bookkeeping, SingleRow
from game.hands.careers import day_of
from game.hands.models import Hand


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
    # Counted as it closes: those who finished a deal on the day.
    finishers = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    class Meta:
        verbose_name = _("day")
        verbose_name_plural = _("days")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.date.isoformat()

    def is_playable(self, now: datetime) -> bool:
        """Whether it is today, or in the archive. In between, its last hands are ending."""
        return self.is_closed or self.date == day_of(now)


class DayDeal(Bookkeeping):
    day = models.ForeignKey(Day, models.PROTECT, db_index=False, related_name="deals")
    is_for_guests = models.BooleanField(default=False, db_default=False)
    number = models.PositiveSmallIntegerField()  # from 1, in its set
    seed = models.CharField(max_length=64, unique=True)
    seat = models.PositiveSmallIntegerField()

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["day", "is_for_guests", "number"], name="one_deal_in_set"
            )
        ]

    @property
    def deal_set(self) -> "DealSet":
        return DealSet(self.day, self.is_for_guests)


@dataclass(frozen=True)
class DealSet:
    """Six deals of a day: the ranked ones, or those that guests get instead."""

    day: Day
    is_for_guests: bool = False

    @property
    def deals(self) -> models.QuerySet[DayDeal]:
        """The deals in order. There are none until the set has been prepared."""
        return self.day.deals.filter(is_for_guests=self.is_for_guests).order_by("number")

    @property
    def sealed_text(self) -> str:
        parts = (f"{deal.seed}:{deal.seat}" for deal in self.deals)
        return "|".join(["guests" if self.is_for_guests else "daily", str(self.day), *parts])

    @property
    def commitment(self) -> str:
        return sha256(self.sealed_text.encode()).hexdigest()


class Attempt(Bookkeeping):
    """One person's play of a deal, or one bot level's."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="attempt")
    deal = models.ForeignKey(DayDeal, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    bot_level = models.CharField(max_length=8, blank=True)
    points = models.IntegerField(null=True)  # until the hand is finished
    is_on_its_day = models.BooleanField()  # else it is from the archive
    # Its browser had shown the deal to another account, so it is scored but not in the field.
    is_second_look = models.BooleanField(default=False, db_default=False)
    # Set as the day closes, so that what becomes of an account later does not move the scores.
    was_left_out = models.BooleanField(default=False)

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"], condition=Q(is_on_its_day=True), name="one_attempt"
            )
        ]


class Viewing(Bookkeeping):
    """A browser has shown a ranked deal to an account. It is kept until the day closes."""

    deal = models.ForeignKey(DayDeal, models.PROTECT, db_index=False, related_name="+")
    browser = models.CharField(max_length=MARK_LENGTH)
    # It outlives the account, or deleting one would buy a second try.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(fields=["deal", "browser", "player"], name="one_viewing")
        ]
