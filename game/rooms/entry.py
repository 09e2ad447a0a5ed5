"""Who may enter a room."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from game.rooms.models import Room
from game.tables.seating.admission import shortfall

ROOM_FIELDS = ("is_offered", "least_coins", "least_level")


def obstacle(room: Room, player: Player, now: datetime) -> StrOrPromise | None:
    """Why this player may not sit here.

    The text is lazy, since the thread that finds it may not be the one that shows it.
    """
    if not room.is_offered:
        return _("This room is closed.")
    return shortfall(player, now, least_level=room.least_level, least_coins=room.least_coins)
