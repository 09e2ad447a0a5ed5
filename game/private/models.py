from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.models.base import Bookkeeping
from game.hands.models import Hand, HandSeat
from game.tables.models import TableRow


class PastMatch(models.Model):
    """A private table's match, as it stood after its latest hand. It outlives the table."""

    first_hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="+")
    last_hand = models.ForeignKey(Hand, models.PROTECT, db_index=False, related_name="+")
    hands_played = models.PositiveSmallIntegerField(pgettext_lazy("match", "hands played"))
    hands_planned = models.PositiveSmallIntegerField(pgettext_lazy("match", "hands planned"))

    class Meta:
        app_label = "friends"
        verbose_name = _("private match")
        verbose_name_plural = _("private matches")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"match from hand {self.first_hand_id}"

    @property
    def is_complete(self) -> bool:
        return self.hands_played >= self.hands_planned


class MatchResult(Bookkeeping):
    """Counts what one seat won or lost in one hand towards somebody's score.

    The owner is whoever played it, or has since been handed their place. A bot's has none.
    """

    seat = models.OneToOneField(
        HandSeat, models.PROTECT, primary_key=True, related_name="match_result"
    )
    match = models.ForeignKey(PastMatch, models.CASCADE, related_name="results")
    owner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta(Bookkeeping.Meta):
        app_label = "friends"


class MatchWaiter(Bookkeeping):
    """Someone who was in the queue as a match's latest hand ended, and so has not left it."""

    match = models.ForeignKey(PastMatch, models.CASCADE, db_index=False, related_name="waiters")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta(Bookkeeping.Meta):
        app_label = "friends"
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="waits_once")]


class Invitation(models.Model):
    """The code that a host reads out to friends."""

    DIGITS = 6

    code = models.CharField(primary_key=True, max_length=DIGITS)
    table = models.OneToOneField(TableRow, models.CASCADE, related_name="+")

    class Meta:
        app_label = "tables"

    def __str__(self) -> str:
        return f"invitation to table {self.table_id}"
