"""Marks a browser with a random cookie that outlasts log-outs and changes of account.

A browser gets one only when something asks for it. Its owner can clear it, so it proves that two
requests came from the same browser, and never that they did not.
"""

import secrets

from django.http import HttpRequest, HttpResponse

from accounts.cookies import cookie_name, private

MARK_LENGTH = 32
_PURPOSE = "browser"
_NEW_MARK = "new_browser_mark"  # on the request, until its response sets the cookie


def mark_of(request: HttpRequest) -> str:
    """Return this browser's mark, and make one if it has none."""
    mark = request.get_signed_cookie(cookie_name(_PURPOSE), None)
    return mark or vars(request).setdefault(_NEW_MARK, secrets.token_hex(MARK_LENGTH // 2))


def send_new_mark(request: HttpRequest, response: HttpResponse) -> None:
    if mark := getattr(request, _NEW_MARK, None):
        response.set_signed_cookie(cookie_name(_PURPOSE), mark, **private())
