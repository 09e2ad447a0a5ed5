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

    class Meta:
        verbose_name = _("review of a hand")
        verbose_name_plural = _("reviews of hands")

    def __str__(self) -> str:
        return f"review of seat {self.pk}"
