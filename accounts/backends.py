from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts import nicknames
from accounts.auth import known_browsers, throttle
from accounts.models import FormerNickname, Player

MOST_FORMER_OWNERS = 3  # each costs a password's hash


class ThrottledBackend(ModelBackend):
    """Checks every password, the admin's too, under the limits on guessing."""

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
        player = _check(request, account, password or "")
        if player and player.nickname_key != account:
            Player.objects.filter(pk=player.pk).update(must_hear_of_rename=True)
        return player


def _check(request: HttpRequest, account: str, password: str) -> Player | None:
    """Try the nickname's owners: first any who knows this browser, under that one's own limits."""
    owners, others = _owners(account), []
    for owner in owners:
        if group := known_browsers.group_of(request, owner):
            throttle.check(request, throttle.KNOWN_LOGINS, subject=group)
            if _guess(request, [owner], password, [throttle.KNOWN_WRONG_PASSWORDS], group):
                return owner
        else:
            others.append(owner)
    if owners and not others:
        return None
    throttle.check(request, throttle.LOGINS)
    # The address's limit comes first, so that one address cannot use up the account's.
    limits = [throttle.WRONG_PASSWORDS, throttle.STRANGERS_WRONG_PASSWORDS]
    return _guess(request, others, password, limits, account)


def _guess(
    request: HttpRequest,
    players: list[Player],
    password: str,
    limits: list[throttle.Limit],
    subject: str,
) -> Player | None:
    """Return whose password it is. It counts against the limits unless it is somebody's."""
    for limit in limits:
        throttle.check(request, limit, subject=subject)
    if not players:
        make_password(password)  # so that a nickname that nobody has takes as long
    player = next((each for each in players if each.check_password(password)), None)
    if player:
        for limit in limits:
            throttle.forgive(request, limit, subject=subject)
    return player


def _owners(account: str) -> list[Player]:
    """List the owner, then former ones: a player renamed while logged out knows no other name."""
    formers = FormerNickname.objects.filter(key=account).select_related("player").order_by("-pk")
    present = Player.objects.filter(nickname_key=account, deleted_at=None)
    return list(dict.fromkeys([*present, *(each.player for each in formers[:MOST_FORMER_OWNERS])]))
