from django.db import models
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import Player
from accounts.models.base import Bookkeeping
from game import slugs
from game.hands.models import Hand


class Report(models.Model):
    class Kind(models.TextChoices):
        ABUSE = "abuse", pgettext_lazy("report", "Abusive talk")
        NAME = "name", pgettext_lazy("report", "Offensive nickname")
        COLLUSION = "collusion", pgettext_lazy("report", "Collusion")

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("report", "Waiting")
        UPHELD = "upheld", pgettext_lazy("report", "Upheld")
        DISMISSED = "dismissed", pgettext_lazy("report", "Dismissed")

    LONGEST_NOTE = 200

    kind = models.CharField(_("reported for"), max_length=12, choices=Kind)
    accused = models.ForeignKey(
        Player, models.PROTECT, related_name="reports_against", verbose_name=_("reported player")
    )
    # The accused's, at the time. It goes with the account.
    nickname = models.CharField(max_length=nicknames.MOST_UNITS)
    reporter = models.ForeignKey(
        Player, models.PROTECT, related_name="reports_made", verbose_name=_("reported by")
    )
    note = models.CharField(_("note"), max_length=LONGEST_NOTE, blank=True)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, db_index=False, related_name="+")
    table_id = models.CharField(max_length=slugs.LENGTH, blank=True)  # reports outlive tables
    created_at = models.DateTimeField(_("time"))

    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.WAITING)
    closed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = pgettext_lazy("by a player", "report")
        verbose_name_plural = pgettext_lazy("by a player", "reports")
        default_permissions = ["view"]
        permissions = [("handle_report", gettext_noop("Uphold and dismiss reports"))]

    def __str__(self) -> str:
        # No nickname, since the admin's log keeps this for good.
        return gettext("Report %(number)s") % {"number": self.pk}


class ReportedLine(Bookkeeping):
    """A copy of something that a person said at the table, which keeps only its last lines."""

    report = models.ForeignKey(Report, models.CASCADE, db_index=False, related_name="lines")
    number = models.PositiveIntegerField()
    said_at = models.DateTimeField()
    speaker = models.ForeignKey(Player, models.PROTECT, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)  # none for someone who waited for one
    phrase = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)
    at_seat = models.PositiveSmallIntegerField(null=True)

    class Meta(Bookkeeping.Meta):
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="one_such_line")]


class Pair(Hand):
    """Gives the list of pairs a place and a permission in the admin. No pair is stored."""

    class Meta:
        proxy = True
        verbose_name = _("pair to look at")
        verbose_name_plural = _("pairs to look at")
        default_permissions = ["view"]
