from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import nicknames
from accounts.auth import throttle
from accounts.models import Player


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
        if player:
            throttle.forgive(request, throttle.WRONG_PASSWORDS, subject=account)
        return player
