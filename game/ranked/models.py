from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.models import ModerationEntry, Player
from accounts.models.base import Bookkeeping, SingleRow
from game.hands.models import Hand
from game.ranked.rating import Rated, Reckoning
from game.ranked.takings import Taking


class RankedSettings(SingleRow):
    is_on = models.BooleanField(
        _("switched on"), default=True, help_text=_("If it is off, running hands still finish.")
    )
    season_days = models.PositiveSmallIntegerField(
        _("days in a season"),
        default=91,
        validators=[MinValueValidator(7), MaxValueValidator(3650)],
        help_text=_("This holds for the running season too."),
    )
    allows_acquaintances = models.BooleanField(
        _("people who know each other may share a ranked table"),
        default=False,
        help_text=_(
            "For a club. Otherwise friends never meet, nor do accounts on one Wi-Fi. "
            "Either way, only so much rating can be won from any one person."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("ranked play's settings")
        default_permissions = ["view", "change"]


class Season(models.Model):
    number = models.PositiveIntegerField(_("season"), primary_key=True)
    started_at = models.DateTimeField(_("started"))
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.number)


class Standing(models.Model):
    """A player's rating, from the first hand of a season. After the season it is a badge."""

    season = models.ForeignKey(Season, models.PROTECT, db_index=False, verbose_name=_("season"))
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, verbose_name=_("player"))
    rating = models.IntegerField(_("rating"))
    weight = models.PositiveSmallIntegerField()
    hands = models.PositiveIntegerField(_("hands this season"), default=0)
    best = models.IntegerField(_("best rating"), null=True)  # once it is no longer provisional
    takings = models.JSONField(default=list)  # each a `Taking`

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        default_permissions = ["view"]
        permissions = [("reset_rating", gettext_noop("Reset ratings"))]
        constraints = [models.UniqueConstraint(fields=["player", "season"], name="one_standing")]
        indexes = [
            models.Index(fields=["season", "-rating", "player", "weight"], name="by_rating"),
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.rating}"

    @property
    def rated(self) -> Rated:
        return Rated(self.rating, self.weight)

    @property
    def taken(self) -> list[Taking]:
        return [Taking(*each) for each in self.takings]


class RankedHand(Bookkeeping):
    """All that a hand's changes of rating follow from, besides the hand. Lists go by seat."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="ranked")
    ratings = models.JSONField()  # as the players sat down
    pars = models.JSONField(null=True)  # worked out while the hand runs, and as secret as its cards
    leavers = models.JSONField(default=list)  # seats
    is_bounded = models.BooleanField(default=True)  # the oldest hands were rated without takings


class RatingChange(Bookkeeping):
    hand = models.ForeignKey(RankedHand, models.PROTECT, db_index=False, related_name="changes")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    season = models.ForeignKey(Season, models.PROTECT, db_index=False, related_name="+")
    points = models.IntegerField()
    before = models.IntegerField()
    after = models.IntegerField()
    parts = models.JSONField(null=True)  # a `Reckoning`; the oldest hands have none

    class Meta(Bookkeeping.Meta):
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_change")]
        indexes = [models.Index(fields=["player", "hand"], name="changes_by_player")]

    @property
    def par(self) -> float:
        assert self.hand.pars
        return float(self.hand.pars[self.seat])

    @property
    def change(self) -> int:
        return self.after - self.before

    @property
    def reckoning(self) -> Reckoning | None:
        return Reckoning(*self.parts) if self.parts else None


class RatingReset(Bookkeeping):
    """An operator put a rating back to the start. The log's entry says who, and why."""

    entry = models.OneToOneField(ModerationEntry, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    season = models.ForeignKey(Season, models.PROTECT, db_index=False, related_name="+")
    # Its place among the player's hands, which the clocks of several processes could not give.
    after_hand = models.BigIntegerField()
