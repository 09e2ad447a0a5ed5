from django.db import models

from accounts.models import Player

COUNTED_WINS = models.F("wins") - models.F("uncounted_wins")


class Career(models.Model):
    """A player's figures, from the first finished hand on. One row, so a settlement is cheap."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")

    hands = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # As the board shows it, so that two players who see the same figure share a rank.
    win_permille = models.PositiveSmallIntegerField(default=0)
    # Rule set, then "landlord" or "farmer", then [hands, wins].
    results = models.JSONField(default=dict)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    best_multiplier = models.BigIntegerField(default=0)  # of a hand that was won

    # Net, from hands: in all, and as the boards count the latest day and week with any.
    coins_won = models.BigIntegerField(default=0)
    day = models.DateField(null=True)
    day_coins = models.BigIntegerField(default=0)
    week = models.DateField(null=True)  # its Monday
    week_coins = models.BigIntegerField(default=0)

    # What the boards leave out, and the spell that is being judged: see history/newcomers.py.
    uncounted_hands = models.PositiveIntegerField(default=0)
    uncounted_wins = models.PositiveIntegerField(default=0)
    uncounted_coins = models.BigIntegerField(default=0)
    uncounted_experience = models.BigIntegerField(default=0)
    spell = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        indexes = [
            # With the columns of its figure, a database can answer from the index alone.
            models.Index(
                COUNTED_WINS.desc(), "player", "wins", "uncounted_wins", name="careers_by_wins"
            ),
            models.Index(
                fields=["-win_permille", "player", "hands", "uncounted_hands"],
                name="careers_by_win_rate",
            ),
            models.Index(fields=["day", "-day_coins", "player"], name="careers_by_day"),
            models.Index(fields=["week", "-week_coins", "player"], name="careers_by_week"),
        ]

    def __str__(self) -> str:
        return f"career of player {self.player_id}"

    @property
    def overall_permille(self) -> int:
        """The win rate of all hands, those that the boards leave out too."""
        return 1000 * self.wins // self.hands if self.hands else 0
