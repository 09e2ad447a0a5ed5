from datetime import datetime

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.models import Player
from accounts.models.base import SingleRow
from game import slugs
from game.realtime.models import Process


class ProgramSettings(SingleRow):
    is_on = models.BooleanField(
        _("switched on"),
        default=True,
        help_text=_("If it is off, programs are disconnected, and auto-play finishes their hands."),
    )
    rated_gap_s = models.PositiveSmallIntegerField(
        _("seconds between rated hands"),
        default=5,
        validators=[MaxValueValidator(3600)],
        help_text=_("For all programs together, so that they cannot slow the site down."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("programs' settings")
        default_permissions = ["view", "change"]


class ProgramQuerySet(models.QuerySet["Program"]):
    def allowed(self, now: datetime) -> "ProgramQuerySet":
        """Keep those that are not banned, and whose owners may come."""
        owners = Player.objects.filter(door.may_come(SiteSettings.current()))
        is_banned = Q(player__banned_until__gt=now) | Q(player__owner__banned_until__gt=now)
        may_come = models.Exists(owners.filter(pk=models.OuterRef("player__owner")))
        return self.filter(may_come).exclude(is_banned)

    def online(self, now: datetime) -> "ProgramQuerySet":
        return self.allowed(now).filter(process_id__in=Process.objects.values("pk"))


class Program(models.Model):
    """What a program has besides its `Player`, by which it sits, is timed and is rated."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="program", verbose_name=_("program")
    )
    token_digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    # Its one socket, and what that has asked for.
    socket_id = models.CharField(max_length=slugs.LENGTH, blank=True)
    process_id = models.CharField(max_length=slugs.LENGTH, blank=True, db_index=True)
    rule_sets = models.JSONField(default=list)
    rated_left = models.PositiveSmallIntegerField(default=0)

    rated_at_ms = models.BigIntegerField(default=0, db_index=True)  # its latest rated hand's start
    rated_on = models.DateField(null=True)
    rated_that_day = models.PositiveSmallIntegerField(default=0)

    objects = ProgramQuerySet.as_manager()

    class Meta:
        verbose_name = _("program")
        verbose_name_plural = _("programs")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.player.nickname
