from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from game.hands.models import HandSeat


class Learner(models.Model):
    """A player who has answered the offer of lessons, or finished one."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("player")
    )
    lessons = models.JSONField(_("finished lessons"), default=list)  # their slugs

    class Meta:
        verbose_name = _("learner")
        verbose_name_plural = _("learners")

    def __str__(self) -> str:
        return str(self.player)


class Review(models.Model):
    """What the coach made of one person's hand, kept for the profile."""

    seat = models.OneToOneField(HandSeat, models.CASCADE, primary_key=True, related_name="review")
    accuracy = models.PositiveSmallIntegerField(_("accuracy"), null=True)  # with no choice made
    mistakes = models.JSONField(_("mistakes"), default=list)  # the kind of each that has one
    # None if it was made before bids were judged and mistakes kept, and so is to be made again.
    mistake_count = models.PositiveSmallIntegerField(null=True)

    class Meta:
        verbose_name = _("review of a hand")
        verbose_name_plural = _("reviews of hands")

    def __str__(self) -> str:
        return f"review of seat {self.pk}"


class Mistake(models.Model):
    """A question in a player's 错题本. It holds no card: the hand has the position."""

    player = models.ForeignKey(
        Player, models.CASCADE, db_index=False, related_name="+", verbose_name=_("player")
    )
    seat = models.ForeignKey(HandSeat, models.CASCADE, db_index=False, related_name="+")
    move = models.PositiveSmallIntegerField()  # how many had been made when the seat was asked
    area = models.CharField(max_length=12)  # an Area
    cost = models.PositiveIntegerField()  # in percentage points
    times_right = models.PositiveSmallIntegerField(_("right answers in a row"), default=0)
    due_on = models.DateField(_("comes back on"), null=True)  # None while new, and once learnt

    class Meta:
        verbose_name = _("mistake to practise")
        verbose_name_plural = _("mistakes to practise")
        constraints = [
            # A counter and a play can both be wrong on one turn.
            models.UniqueConstraint(fields=["seat", "move", "area"], name="one_per_decision")
        ]
        indexes = [
            models.Index(
                fields=["player", "times_right", "due_on", "cost"], name="mistakes_by_player"
            )
        ]

    def __str__(self) -> str:
        return f"mistake {self.pk}"


class Star(models.Model):
    """A hand of one's own that one wants to find again."""

    seat = models.OneToOneField(HandSeat, models.CASCADE, primary_key=True, related_name="star")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))

    class Meta:
        verbose_name = _("starred hand")
        verbose_name_plural = _("starred hands")

    def __str__(self) -> str:
        return f"star on seat {self.pk}"
