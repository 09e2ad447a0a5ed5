"""Recovery codes, which stand in for the e-mail that the site does not send."""

import hashlib
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import codes
from accounts.auth.login_links import DOUBLE_CLICK
from accounts.coins import ledger
from accounts.models import Player, RecoveryCode
from accounts.refusals import Refusal

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, in which no two look alike
LENGTH, GROUP = 20, 4
_MISREAD = str.maketrans("OIL", "011")


class UnknownCode(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That code is wrong, or has been used or replaced."))


def read(typed: str) -> str | None:
    """Return the code as it was issued, or None if it cannot be one.

    Case, width and separators make no difference, nor O for 0, nor I or L for 1.
    """
    code = codes.plain(typed).translate(_MISREAD)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def in_groups(code: str) -> str:
    return "-".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def issue(player_id: int, now: datetime, *, spent_code: str = "") -> str:
    """Make a code in place of any other, and return it. It can never be read again."""
    code = get_random_string(LENGTH, ALPHABET)
    values = {"digest": _digest(code), "spent_digest": spent_code and _digest(spent_code)}
    with transaction.atomic():
        player = ledger.lock_open_account(player_id)
        RecoveryCode.objects.update_or_create(player=player, defaults={**values, "made_at": now})
    return code


def owner_of(code: str) -> Player | None:
    return Player.objects.filter(recovery_code__digest=_digest(code)).first()


def spender_of(code: str, now: datetime) -> Player | None:
    """Return whoever spent the code, if that was no longer ago than a double click."""
    return Player.objects.filter(recovery_code__in=_just_bought_with(code, now)).first()


def issue_again(spent_code: str, now: datetime) -> str:
    """Replace the code that the first of two clicks made. It leaves no more time for a third."""
    code = get_random_string(LENGTH, ALPHABET)
    if not _just_bought_with(spent_code, now).update(digest=_digest(code)):
        raise UnknownCode
    return code


def recover(code: str, password: str, now: datetime) -> tuple[Player, str]:
    """Spend a code on a new password, which ends every session. Returns the next code too."""
    if (owner := owner_of(code)) is None:
        raise UnknownCode
    hashed = make_password(password)
    with transaction.atomic():
        player = ledger.lock_open_account(owner.pk)
        if owner_of(code) is None:  # someone else was first
            raise UnknownCode
        player.password, player.access_changed_at = hashed, now
        player.save(update_fields=["password", "access_changed_at"])
        return player, issue(player.pk, now, spent_code=code)


def _just_bought_with(spent_code: str, now: datetime) -> QuerySet[RecoveryCode]:
    spent = _digest(spent_code)
    return RecoveryCode.objects.filter(spent_digest=spent, made_at__gt=now - DOUBLE_CLICK)


def _digest(code: str) -> str:
    # 100 random bits need no slow hash. Without a key, a code outlives a change of the site's.
    return hashlib.sha256(code.encode()).hexdigest()
