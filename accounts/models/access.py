"""The ways into an account without its password. Of each secret only a hash is kept."""

from django.db import models

from accounts import nicknames
from accounts.models.player import Player


class RecoveryCode(models.Model):
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="recovery_code"
    )
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField()
    # Of the code that this one replaced by being used, so that a form sent twice is understood.
    spent_digest = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"recovery code of player {self.player_id}"


class LoginLink(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="login_links")
    is_from_operator = models.BooleanField()
    stamp = models.CharField(max_length=64)  # of the password and the role that it was made for
    ends_at = models.DateTimeField()
    used_by = models.CharField(max_length=64, blank=True)  # a hash that stands for a browser

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "is_from_operator"], name="one_link_each")
        ]

    def __str__(self) -> str:
        return f"login link of player {self.player_id}"


class FormerNickname(models.Model):
    """One that an operator took away. Its player can still log in with it; others may take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_nicknames")
    key = models.CharField(max_length=nicknames.MOST_UNITS, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"former nickname of player {self.player_id}"


class ThrottleCount(models.Model):
    """How often one client has tried one thing in the window that ends at `ends_at`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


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
