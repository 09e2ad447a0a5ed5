"""Erases what this app itself keeps of a deleted account."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts import nicknames
from accounts.coins import ledger
from accounts.models import (
    Avatar,
    ModerationEntry,
    Player,
    Reason,
    RecoveryCode,
    TaskProgress,
    Voice,
)


def erase(player: Player, now: datetime) -> None:
    """The locked player's row stays, nameless, so that the ledger and past hands stay whole."""
    if player.coins:
        ledger.transfer(
            source_id=player.pk,
            target_id=None,
            amount=player.coins,
            reason=Reason.EXPIRY,
            key=f"closed:{player.pk}",
            now=now,
        )
        player.coins = 0
    player.set_nickname(f"{nicknames.RETIRED_PREFIX}{player.pk}")
    player.set_password(None)
    player.deleted_at = now
    player.avatar, player.voice = Avatar.TIGER, Voice.WOMAN
    player.companion = player.last_login = None
    player.ban_reason = player.mute_reason = ""
    player.save()
    Player.objects.filter(pk=player.pk).update(has_played=False)
    player.adoptions.all().delete()
    player.former_nicknames.all().delete()
    player.login_links.all().delete()
    player.sightings.all().delete()
    RecoveryCode.objects.filter(player=player).delete()
    TaskProgress.objects.filter(player=player).delete()
    player.moderation_entries.filter(action=ModerationEntry.Action.RENAME).update(detail="")
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    ).update(object_repr=player.nickname)
