"""Who may enter a room or a tournament."""

from datetime import datetime

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Economy, Player
from game.rooms.models import Room

# All that `obstacle` reads. Loading a whole row costs twice as much.
PLAYER_FIELDS = ("coins", "experience", "banned_until", "deleted_at")
ROOM_FIELDS = ("is_offered", "least_coins", "least_level")


def would_be_guest() -> Player:
    """What a visitor becomes on sitting down."""
    return Player(coins=Economy.current().starting_coins)


def obstacle(room: Room, player: Player, now: datetime) -> StrOrPromise | None:
    """Why this player may not sit here.

    The text is lazy, since the thread that finds it may not be the one that shows it.
    """
    if not room.is_offered:
        return _("This room is closed.")
    return shortfall(player, now, least_level=room.least_level, least_coins=room.least_coins)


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
