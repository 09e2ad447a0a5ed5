"""Closing an account. The row stays, nameless, so that the ledger and past hands stay whole."""

from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import hooks, nicknames
from accounts.coins import ledger
from accounts.models import Avatar, ModerationEntry, Player, Reason, TaskProgress
from accounts.refusals import Refusal

GUEST_LIFETIME = timedelta(days=90)


def obstacle(player: Player) -> str | None:
    """Why the account cannot be closed just now."""
    if player.is_staff:
        return _("An operator's account cannot be deleted. Give up the role first.")
    if player.coins_held:
        return _("Finish your hand before you delete your account.")
    return next(filter(None, (veto(player) for veto in hooks.closing_vetoes)), None)


@transaction.atomic
def delete_account(player_id: int, now: datetime) -> None:
    player = ledger.lock_open_account(player_id)
    if why := obstacle(player):
        raise Refusal(why)
    _close(player, now)


def expire_idle_guests(now: datetime, most: int = 500) -> int:
    """Close the longest-idle guests' accounts, each in a short transaction. Returns how many."""
    idle = Player.objects.filter(
        is_guest=True, deleted_at=None, last_seen_at__lte=now - GUEST_LIFETIME
    )
    closed = 0
    for player_id in list(idle.order_by("last_seen_at").values_list("pk", flat=True)[:most]):
        with transaction.atomic():
            player = ledger.lock_player(player_id)
            # He may have come back, or another process been first, since the list was read.
            if idle.filter(pk=player_id).exists() and not obstacle(player):
                _close(player, now)
                closed += 1
    return closed


def _close(player: Player, now: datetime) -> None:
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
    player.avatar = Avatar.TIGER
    player.companion = player.last_login = None
    player.ban_reason = player.mute_reason = ""
    player.save()
    player.adoptions.all().delete()
    TaskProgress.objects.filter(player=player).delete()
    player.moderation_entries.filter(action=ModerationEntry.Action.RENAME).update(detail="")
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    ).update(object_repr=player.nickname)
    for scrub in hooks.scrubbers:
        scrub(player)
