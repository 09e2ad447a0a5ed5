"""Opening an account, and giving one a name and a password."""

import secrets
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.coins import ledger
from accounts.models import Avatar, Economy, Player, Reason, Voice
from accounts.refusals import Refusal


class NicknameTaken(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Somebody already has that nickname."))


def open_account(nickname: str, *, password: str | None, now: datetime, **flags: bool) -> Player:
    """Create a player, with the starting coins."""
    player = Player(avatar=Avatar.random(), joined_at=now, last_seen_at=now, **flags)
    player.voice = secrets.choice(Voice.values)
    player.set_password(password)  # slow, so it comes before the write lock is taken
    with transaction.atomic():
        save_with_nickname(player, nickname)
        grant_starting_coins(player, now)
    return player


def grant_starting_coins(player: Player, now: datetime) -> None:
    if grant := Economy.current().starting_coins:
        ledger.pay(player.pk, grant, Reason.GRANT, f"grant:{player.pk}", now)
        player.coins = grant


def register_guest(player_id: int, nickname: str, password: str, now: datetime) -> Player:
    """Give a guest a nickname and a password. It stays the same player, and keeps everything."""
    hashed = make_password(password)
    with transaction.atomic():
        player = ledger.lock_open_account(player_id)
        if not player.is_guest:
            raise Refusal(_("This account is already registered."))
        player.is_guest, player.password, player.access_changed_at = False, hashed, now
        save_with_nickname(player, nickname)
    return player


def change_password(player: Player, password: str) -> None:
    """Set the password, which ends every session but one that the caller then renews."""
    player.set_password(password)
    Player.objects.filter(pk=player.pk, deleted_at=None).update(
        password=player.password, access_changed_at=player.access_changed_at
    )


def choose_avatar(player_id: int, avatar: str) -> None:
    if avatar not in Avatar.values:
        raise Refusal(_("Choose one of the avatars shown."))
    Player.objects.filter(pk=player_id, deleted_at=None).update(avatar=avatar)


def choose_voice(player_id: int, voice: str) -> None:
    if voice not in Voice.values:
        raise Refusal(_("Choose one of the voices shown."))
    Player.objects.filter(pk=player_id, deleted_at=None).update(voice=voice)


def save_with_nickname(player: Player, nickname: str) -> None:
    """Save a new or locked player under this nickname. The database says whether it is free."""
    nicknames.validate(nickname)
    player.set_nickname(nickname)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        rivals = Player.objects.named(nickname) | Player.objects.filter(nickname=player.nickname)
        if rivals.exclude(pk=player.pk).exists():
            raise NicknameTaken from None
        raise
    for pk, name in player.programs.filter(deleted_at=None).values_list("pk", "nickname"):
        Player.objects.filter(pk=pk).update(nickname=nicknames.of_program(name, player.nickname))
