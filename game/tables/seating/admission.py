"""Whether a player has the level and the coins that a venue asks for."""

from datetime import datetime

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Economy, Player

# All that `shortfall` reads. Loading a whole row costs twice as much.
PLAYER_FIELDS = ("coins", "experience", "banned_until", "deleted_at")


def would_be_guest() -> Player:
    """Make, unsaved, the guest that a visitor becomes on sitting down."""
    return Player(coins=Economy.current().starting_coins)


def shortfall(
    player: Player, now: datetime, *, least_level: int, least_coins: int
) -> StrOrPromise | None:
    if player.is_banned(now) or not player.is_active:
        return _("This account cannot play at the moment.")
    if player.level < least_level:
        return format_lazy(_("Needs level {level}"), level=least_level)
    if player.coins < least_coins:
        return format_lazy(_("Needs {coins:,} coins"), coins=least_coins)
    return None
