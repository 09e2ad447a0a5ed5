from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class PuzzleAttempt(models.Model):
    """A player's dealings with one puzzle. Ratings and streaks are read from these, by id."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    puzzle = models.PositiveIntegerField(_("puzzle"))  # its id in the shipped file
    is_clean = models.BooleanField(_("solved at the first try, unaided"))
    # Not so if the browser had been shown the answer before this player's first try.
    is_rated = models.BooleanField(_("rated"), default=True, db_default=True)
    rating = models.IntegerField(_("puzzle rating afterwards"))
    solved_on = models.DateField(_("solved on"), null=True)

    class Meta:
        verbose_name = _("attempt at a puzzle")
        verbose_name_plural = _("attempts at puzzles")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_puzzle_attempt")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at puzzle {self.puzzle}"
