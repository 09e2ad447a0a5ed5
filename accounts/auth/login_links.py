"""Links that log one browser in, once: a player's own, or an operator's for someone locked out."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.coins import ledger
from accounts.models import LoginLink, Player

OWN_MINUTES = 5
OPERATORS_HOURS = 24  # the player may not be there to open it
DOUBLE_CLICK = timedelta(seconds=30)


def issue(player_id: int, now: datetime, *, is_from_operator: bool = False) -> str:
    """Make a link in place of the player's last of the same kind, and return its token."""
    token = secrets.token_hex(16)  # chat apps cut a link short at some punctuation
    life = timedelta(hours=OPERATORS_HOURS) if is_from_operator else timedelta(minutes=OWN_MINUTES)
    with transaction.atomic():
        player = ledger.lock_open_account(player_id)
        player.login_links.filter(is_from_operator=is_from_operator).delete()
        player.login_links.create(
            digest=_digest(token),
            is_from_operator=is_from_operator,
            stamp=_stamp(player),
            ends_at=now + life,
        )
    return token


def find(token: str, now: datetime) -> LoginLink | None:
    """Return the link, if it can still be used."""
    return _still_good(_running(token, now).filter(used_by=""))


def use(token: str, browser: str, now: datetime) -> LoginLink | None:
    """Spend the link, and return it to the first browser to ask.

    That one may ask again for a moment, since after a double click it has dropped the answer.
    """
    mark = _digest(browser)
    _running(token, now).filter(used_by="").update(used_by=mark, ends_at=now + DOUBLE_CLICK)
    return _still_good(_running(token, now).filter(used_by=mark))


def _running(token: str, now: datetime) -> QuerySet[LoginLink]:
    return LoginLink.objects.filter(digest=_digest(token), ends_at__gt=now)


def _still_good(links: QuerySet[LoginLink]) -> LoginLink | None:
    link = links.select_related("player").first()
    return link if link and link.stamp == _stamp(link.player) else None


def _stamp(player: Player) -> str:
    """Hash the password and the role, so that a change of either voids the link."""
    return _digest(f"{player.password} {player.is_staff} {player.is_superuser}")


def _digest(secret: str) -> str:
    return salted_hmac("login link", secret, algorithm="sha256").hexdigest()
