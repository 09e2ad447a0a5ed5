"""Marks each browser that has been logged in to an account, as OWASP's device cookies do.

Such a browser's wrong passwords are counted apart from strangers', so no stranger can lock it out.
"""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from accounts.auth import browsers
from accounts.cookies import cookie_name, private
from accounts.models import Player

COOKIE = "known"
MOST_ACCOUNTS = 8  # of one browser; the one that was there longest ago is forgotten


def group_of(request: HttpRequest, player: Player) -> str | None:
    """Name the browsers that share this one's limits for the account; None for a stranger's.

    They share them because a borrowed browser could drop its mark and be given a new one. Those
    from before the last change of password are a group apart, since one may be a thief's.
    """
    stamp = _marks(request).get(str(player.pk))
    return stamp and f"{player.pk} {'now' if stamp == _stamp(player) else 'earlier'}"


class MarkingMiddleware(MiddlewareMixin):
    """Sends both marks: the browser's own, and those of the accounts that it is known to."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        browsers.send_new_mark(request, response)
        player = request.user
        # After a fault, reading the player may only fail again.
        if response.status_code < 500 and isinstance(player, Player) and not player.is_guest:
            _mark(request, response, player)
        return response


def _mark(request: HttpRequest, response: HttpResponse, player: Player) -> None:
    marks, stamp = _marks(request), _stamp(player)
    if marks.pop(str(player.pk), None) != stamp or request.session.modified:  # renewed with it
        kept = [*marks.items(), (str(player.pk), stamp)][-MOST_ACCOUNTS:]
        response.set_cookie(
            cookie_name(COOKIE), signing.dumps(dict(kept), salt=COOKIE), **private()
        )


def _marks(request: HttpRequest) -> dict[str, str]:
    try:
        return dict(signing.loads(request.COOKIES.get(cookie_name(COOKIE), ""), salt=COOKIE))
    except signing.BadSignature:
        return {}


def _stamp(player: Player) -> str:
    return salted_hmac("known browser", player.password, algorithm="sha256").hexdigest()[:12]
