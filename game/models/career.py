from django.db import models

from accounts.models import Player


class Career(models.Model):
    """A player's figures, from the first finished hand on. One row, so a settlement is cheap."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")

    hands = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # As it is shown, so that two players who see the same figure share a rank.
    win_permille = models.PositiveSmallIntegerField(default=0)
    # Rule set, then "landlord" or "farmer", then [hands, wins].
    results = models.JSONField(default=dict)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    best_multiplier = models.BigIntegerField(default=0)  # of a hand that was won

    # Net, from hands: in all, and on the latest day and week with a hand for coins.
    coins_won = models.BigIntegerField(default=0)
    day = models.DateField(null=True)
    day_coins = models.BigIntegerField(default=0)
    week = models.DateField(null=True)  # its Monday
    week_coins = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["-wins", "player"], name="careers_by_wins"),
            models.Index(fields=["-win_permille", "player", "hands"], name="careers_by_win_rate"),
            models.Index(fields=["day", "-day_coins", "player"], name="careers_by_day"),
            models.Index(fields=["week", "-week_coins", "player"], name="careers_by_week"),
        ]

    def __str__(self) -> str:
        return f"career of player {self.player_id}"
