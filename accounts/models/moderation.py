from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import nicknames
from accounts.models.player import Player


class ModerationEntry(models.Model):
    """Who did what to a player, and why."""

    class Action(models.TextChoices):
        BAN = "ban", pgettext_lazy("moderation", "Ban")
        UNBAN = "unban", pgettext_lazy("moderation", "Ban lifted")
        MUTE = "mute", pgettext_lazy("moderation", "Mute")
        UNMUTE = "unmute", pgettext_lazy("moderation", "Mute lifted")
        RENAME = "rename", pgettext_lazy("moderation", "Rename")
        RESET_PASSWORD = "reset_password", pgettext_lazy("moderation", "Password reset")
        LOGIN_LINK = "login_link", pgettext_lazy("moderation", "Login link made")
        ADJUST_COINS = "adjust_coins", pgettext_lazy("moderation", "Coins adjusted")
        ADJUST_EXPERIENCE = "adjust_experience", pgettext_lazy("moderation", "Experience adjusted")
        UNLOCK = "unlock", pgettext_lazy("moderation", "Escape lock lifted")
        OFF_THE_BOARDS = "off_the_boards", pgettext_lazy("moderation", "Taken off the boards")
        ON_THE_BOARDS = "on_the_boards", pgettext_lazy("moderation", "Put back on the boards")
        RESET_RATING = "reset_rating", pgettext_lazy("moderation", "Rating reset")

    player = models.ForeignKey(
        Player, models.PROTECT, related_name="moderation_entries", verbose_name=_("player")
    )
    operator = models.ForeignKey(
        Player, models.PROTECT, related_name="+", verbose_name=_("operator")
    )
    action = models.CharField(_("action"), max_length=24, choices=Action)
    detail = models.CharField(_("detail"), max_length=2 * nicknames.MOST_UNITS + 3, blank=True)
    reason = models.CharField(_("reason"), max_length=200)
    created_at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("moderation entry")
        verbose_name_plural = _("moderation log")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.player}"
