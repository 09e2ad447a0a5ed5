from django.db import models

from accounts.models import Player
from accounts.models.base import Bookkeeping

_BASE = 1_000_000
MEDAL_PLACES = 3


class Medals(Bookkeeping):
    """One row for each player who has finished a tournament, for the leaderboard."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="medals")
    # First, second and third places as the digits of one number, which ranks like a medal table.
    tally = models.BigIntegerField(default=0)

    class Meta(Bookkeeping.Meta):
        indexes = [models.Index(fields=["-tally", "player"], name="medal_table")]

    @staticmethod
    def worth(place: int, field_size: int) -> int:
        """Give what a place adds to the tally. Coming last wins no medal, even among three."""
        has_medal = place <= MEDAL_PLACES and place < field_size
        return int(_BASE ** (MEDAL_PLACES - place)) if has_medal else 0

    @staticmethod
    def counts(tally: int) -> list[int]:
        return [tally // _BASE**power % _BASE for power in reversed(range(MEDAL_PLACES))]
