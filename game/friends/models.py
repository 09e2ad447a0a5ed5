from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.models.base import Bookkeeping
from game import slugs


class Tie(models.Model):
    """How `player` stands to `other`. A friendship is two rows, one each way."""

    class Kind(models.TextChoices):
        ASKED = "asked", pgettext_lazy("tie", "Has asked to be friends with")
        FRIEND = "friend", pgettext_lazy("tie", "Is a friend of")
        BLOCKED = "blocked", pgettext_lazy("tie", "Has blocked")

    player = models.ForeignKey(
        Player, models.CASCADE, db_index=False, related_name="+", verbose_name=_("player")
    )
    other = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    kind = models.CharField(pgettext_lazy("tie", "tie"), max_length=8, choices=Kind)
    made_at = models.DateTimeField(pgettext_lazy("tie", "since"))

    class Meta:
        verbose_name = _("friendship or block")
        verbose_name_plural = _("friendships and blocks")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_tie_each_way"),
            models.CheckConstraint(
                condition=~models.Q(player=models.F("other")), name="no_tie_to_oneself"
            ),
        ]
        indexes = [models.Index(fields=["other", "kind"], name="ties_to_a_player")]

    def __str__(self) -> str:
        return f"{self.player_id} {self.kind} {self.other_id}"


class AppearsOffline(Bookkeeping):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")


class Invite(Bookkeeping):
    """A private table's invitation, sent to one friend."""

    sender = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+")
    table_id = models.CharField(max_length=slugs.LENGTH)
    sent_at = models.DateTimeField(db_index=True)

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(fields=["sender", "recipient"], name="one_invite_each_way")
        ]
