"""Deleting an account: what can stand in its way, and all that it removes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import CASCADE, Exists, ManyToOneRel, Model, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.coins import ledger
from accounts.models import Adoption, Avatar, ModerationEntry, Player, Reason, Voice
from accounts.refusals import Refusal

LIFETIME = timedelta(days=90)  # of an idle guest who has nothing to lose
WORTH_KEEPING = 10  # finished hands, or solved puzzles
_OF_A_FORMER_OPERATOR = (LogEntry, Player.groups.through, Player.user_permissions.through)


class Eraser(NamedTuple):
    """One subject's part in deleting an account, beyond the rows that `own_keys` finds."""

    erase: Callable[[int], object] = lambda player_id: None  # with the player locked
    afterwards: Callable[[int], object] = lambda player_id: None  # once that is committed
    obstacle: Callable[[Player], str | None] = lambda player: None
    # Rows for which an idle guest is kept.
    to_lose: Callable[[OuterRef], Iterable[QuerySet[Any]]] = lambda player: ()


ERASERS: list[Eraser] = []  # game.wiring fills it


def own_keys() -> dict[type[Model], list[str]]:
    """Name each model's keys to a player whose rows go with the account.

    An account's row stays, so nothing cascades by itself. But a key says CASCADE if its row must
    go, and PROTECT if it is history, so a new model is erased without being named here.
    """
    keys = defaultdict(list)
    for key in Player._meta.get_fields(include_hidden=True):
        if isinstance(key, ManyToOneRel) and key.on_delete is CASCADE:
            keys[key.field.model].append(key.field.name)
    return {model: names for model, names in keys.items() if model not in _OF_A_FORMER_OPERATOR}


def obstacle(player: Player) -> str | None:
    if player.is_staff:
        return _("An operator's account cannot be deleted. Give up the role first.")
    if player.coins_held:
        return _("Finish your hand before you delete your account.")
    accounts = [player, *player.programs.filter(deleted_at=None)]
    obstacles = (eraser.obstacle(account) for account in accounts for eraser in ERASERS)
    return next(filter(None, obstacles), None)


def delete_account(player_id: int, now: datetime) -> None:
    """Delete an account, and its programs with it."""
    with transaction.atomic():
        player = ledger.lock_open_account(player_id, may_be_program=True)
        own = player.programs.filter(deleted_at=None).values_list("pk", flat=True)
        programs = ledger.lock_players(own)
        if why := obstacle(player):
            raise Refusal(why)
        for account in (*programs.values(), player):
            _delete(account, now)
    for eraser in ERASERS:
        eraser.afterwards(player_id)


def to_clear_away(now: datetime) -> QuerySet[Player]:
    """Return the guests who have stayed away for long, and have nothing to lose."""
    idle = Player.objects.filter(is_guest=True, deleted_at=None, last_seen_at__lte=now - LIFETIME)
    own = OuterRef("pk")
    to_lose = [rows for eraser in ERASERS for rows in eraser.to_lose(own)]
    return idle.filter(*(~Exists(rows) for rows in [Adoption.objects.filter(player=own), *to_lose]))


def delete_idle_guests(now: datetime, most: int = 500) -> int:
    """Delete guests with nothing to lose, each in a short transaction, and return how many.

    The tables that knew their names have long been cleared away.
    """
    idle = to_clear_away(now)
    deleted = 0
    for player_id in list(idle.order_by("last_seen_at").values_list("pk", flat=True)[:most]):
        with transaction.atomic():
            player = ledger.lock_player(player_id)
            # Since the list was read, the guest may have come back, or another process been first.
            if idle.filter(pk=player_id).exists() and not obstacle(player):
                _delete(player, now)
                deleted += 1
    return deleted


def _delete(player: Player, now: datetime) -> None:
    """Erase a locked player. The row stays, nameless, so that the ledger and hands stay whole."""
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
    for model, names in own_keys().items():
        # In one statement, or two friends who leave at once could deadlock over their ties.
        is_own = reduce(or_, (Q(**{name: player.pk}) for name in names))
        model._default_manager.filter(is_own).delete()
    player.moderation_entries.filter(action=ModerationEntry.Action.RENAME).update(detail="")
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    ).update(object_repr=player.nickname)
    for eraser in ERASERS:
        eraser.erase(player.pk)
