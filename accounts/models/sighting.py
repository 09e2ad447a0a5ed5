from django.db import models

from accounts.models.player import Player


class Sighting(models.Model):
    """A player sat down from an address, which is kept only as a hash keyed for that day."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="sightings")
    mark = models.CharField(max_length=24)
    seen_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "mark"], name="one_sighting")]

    def __str__(self) -> str:
        return f"sighting of player {self.player_id}"
