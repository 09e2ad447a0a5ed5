from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from game import slugs
from game.hands.models import Hand


class TableRow(models.Model):
    """A table as it is stored. Only `store` writes it; all else works with a snapshot."""

    id = models.CharField(_("id"), primary_key=True, max_length=slugs.LENGTH)
    version = models.BigIntegerField(default=0)
    state = models.TextField()  # snapshot.Arrangement, as JSON

    # A move changes only these, and the version.
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, db_index=False, related_name="+")
    action_count = models.PositiveSmallIntegerField(default=0)
    asked_ms = models.BigIntegerField(default=0)
    due_ms = models.BigIntegerField(null=True, db_index=True)

    # Copies from `state`, to search by.
    venue = models.CharField(_("played at"), max_length=8)
    room = models.ForeignKey(
        "game.Room", models.PROTECT, null=True, db_index=False, verbose_name=_("room")
    )
    # By the slug, so that a tournament's address takes no query.
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, to_field="slug", related_name="tables"
    )
    is_gathering = models.BooleanField(default=False)
    closed_ms = models.BigIntegerField(null=True)

    class Meta:
        db_table = "tables_table"
        verbose_name = _("live table")
        verbose_name_plural = _("live tables")
        default_permissions = ["view"]
        permissions = [
            ("void_table", gettext_noop("Void hands and close tables")),
            ("lift_lock", gettext_noop("Lift escape locks")),
        ]
        indexes = [
            models.Index(
                fields=["room"], condition=models.Q(is_gathering=True), name="gathering_tables"
            )
        ]

    def __str__(self) -> str:
        return self.id


class Claim(models.Model):
    """One row per busy player, which is what keeps a player to one seat.

    It has both a table and a tournament while the player sits at one of the tournament's tables,
    or finishes a hand that began before the tournament.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="claim")
    table = models.ForeignKey(TableRow, models.PROTECT, null=True, related_name="claims")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, to_field="slug", related_name="claims"
    )
    is_locked = models.BooleanField(default=False)  # for escaping too often

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(table__isnull=False) | models.Q(tournament__isnull=False),
                name="claim_has_a_place",
            )
        ]

    def __str__(self) -> str:
        return f"claim on player {self.player_id}"

    @property
    def is_in_earlier_hand(self) -> bool:
        """Say whether an entrant's seat is at a table that is not the tournament's."""
        return self.table is not None and self.table.tournament_id != self.tournament_id
