from django.db import models

from accounts import nicknames
from accounts.models.player import Player


class FormerNickname(models.Model):
    """One that an operator took away. Its player can still log in with it; others may take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_nicknames")
    key = models.CharField(max_length=nicknames.MOST_UNITS, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"former nickname of player {self.player_id}"
