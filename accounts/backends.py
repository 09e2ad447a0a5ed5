from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import nicknames
from accounts.auth import throttle
from accounts.models import FormerNickname, Player

MOST_FORMER_OWNERS = 3  # each costs a password's hash


class ThrottledBackend(ModelBackend):
    """Every form that checks a password comes through here, the admin's too."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Player | None:
        if request is None:
            return super().authenticate(request, username, password, **more)
        account = nicknames.key_of(username or "")
        throttle.check(request, throttle.LOGINS)
        throttle.check(request, throttle.WRONG_PASSWORDS, subject=account)
        player = super().authenticate(request, username, password, **more)
        player = player or _former_owner(account, password)
        if player:
            throttle.forgive(request, throttle.WRONG_PASSWORDS, subject=account)
        return player


def _former_owner(key: str, password: str | None) -> Player | None:
    """A player who was renamed while logged out knows only the old nickname."""
    formers = FormerNickname.objects.filter(key=key).select_related("player").order_by("-pk")
    for former in formers[:MOST_FORMER_OWNERS]:
        if password and former.player.check_password(password):
            Player.objects.filter(pk=former.player_id).update(must_hear_of_rename=True)
            return former.player
    return None
