from datetime import date, datetime

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.base import AT_MOST_A_FORTUNE, Bookkeeping
from accounts.models.player import Player
from accounts.models.unlockable import Unlockable


class Task(Unlockable):
    class Goal(models.TextChoices):
        """The events that the game reports."""

        PLAY = "play", pgettext_lazy("task goal", "Hands played")
        WIN = "win", pgettext_lazy("task goal", "Hands won")
        LANDLORD_WIN = "landlord_win", pgettext_lazy("task goal", "Wins as landlord")
        BOMB = "bomb", pgettext_lazy("task goal", "Bombs or rockets played")
        SPRING = "spring", pgettext_lazy("task goal", "Wins with a spring")
        THREE_STARS = "three_stars", pgettext_lazy("task goal", "Three-star wins")
        PUZZLE = "puzzle", pgettext_lazy("task goal", "New endgame puzzles solved")

    class Scope(models.TextChoices):
        CLASSIC = "classic", pgettext_lazy("task scope", "in classic rooms")
        HAPPY = "happy", pgettext_lazy("task scope", "in happy rooms")
        WILD = "wild", pgettext_lazy("task scope", "in wild-card rooms")
        TWO = "two", pgettext_lazy("task scope", "in two-player rooms")
        TOURNAMENT = "tournament", pgettext_lazy("task scope", "in tournaments")
        RANKED = "ranked", pgettext_lazy("task scope", "in ranked play")

    is_daily = models.BooleanField(
        _("daily"), default=True, help_text=_("Otherwise it is an achievement, earned once.")
    )
    goal = models.CharField(_("what is counted"), max_length=16, choices=Goal)
    scope = models.CharField(
        _("where it counts"),
        max_length=16,
        choices=Scope,
        blank=True,
        help_text=_("Leave empty to count every rule set."),
    )
    needed = models.PositiveIntegerField(
        _("how many"), validators=[MinValueValidator(1), MaxValueValidator(1_000_000)]
    )
    reward = models.PositiveIntegerField(
        _("reward in coins"), validators=[MinValueValidator(1), AT_MOST_A_FORTUNE]
    )

    class Meta:
        verbose_name = _("task")
        verbose_name_plural = _("tasks")
        ordering = ["least_level", "reward", "id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(needed__gt=0, reward__gt=0), name="task_figures_positive"
            )
        ]

    def clean(self) -> None:
        if self.goal == self.Goal.THREE_STARS and self.scope not in _SCOPES_WITH_STARS:
            raise ValidationError({"scope": _("Stars are given only under happy rules.")})
        if self.goal == self.Goal.PUZZLE and self.scope:
            raise ValidationError({"scope": _("Puzzles are played in no room. Leave this empty.")})

    def period(self, now: datetime) -> date | None:
        """Return the day that a count made now belongs to. An achievement has none."""
        return timezone.localdate(now) if self.is_daily else None


_SCOPES_WITH_STARS = ("", Task.Scope.HAPPY, Task.Scope.WILD)


class TaskProgress(Bookkeeping):
    """A player's count towards a task. The next day's count replaces the last."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    task = models.ForeignKey(Task, models.CASCADE, related_name="progress")
    period = models.DateField(null=True)
    count = models.PositiveIntegerField()

    class Meta(Bookkeeping.Meta):
        constraints = [models.UniqueConstraint(fields=["player", "task"], name="one_task_progress")]
