"""What logging in keeps besides the password. Of each secret or address only a hash is stored."""

from django.db import models

from accounts import nicknames
from accounts.models.base import Bookkeeping
from accounts.models.player import Player


class RecoveryCode(Bookkeeping):
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="recovery_code"
    )
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField()
    # Of the code that this one replaced by being used, so that a form sent twice is understood.
    spent_digest = models.CharField(max_length=64, blank=True, db_index=True)


class LoginLink(Bookkeeping):
    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="login_links")
    is_from_operator = models.BooleanField()
    stamp = models.CharField(max_length=64)  # of the password and the role that it was made for
    ends_at = models.DateTimeField()
    used_by = models.CharField(max_length=64, blank=True)  # a hash that stands for a browser

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(fields=["player", "is_from_operator"], name="one_link_each")
        ]


class FormerNickname(Bookkeeping):
    """A nickname that an operator took away. It still logs its player in; others may take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_nicknames")
    key = models.CharField(max_length=nicknames.MOST_UNITS, db_index=True)


class ThrottleCount(Bookkeeping):
    """How often one client has tried one thing in the window that ends at `ends_at`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)


class Sighting(Bookkeeping):
    """A player sat down from an address, which is kept only as a hash keyed for that day."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="sightings")
    mark = models.CharField(max_length=24)
    seen_at = models.DateTimeField(db_index=True)

    class Meta(Bookkeeping.Meta):
        constraints = [models.UniqueConstraint(fields=["player", "mark"], name="one_sighting")]
