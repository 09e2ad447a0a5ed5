"""Lets a cookie from before 0.3.0, whose name has no tag, stand in until the site sets its own.

So an upgrade keeps each browser's language, and a form on a page that was open can still be sent.
"""

from typing import Any

from django.conf import global_settings
from django.http.cookie import parse_cookie

from accounts.cookies import cookie_name

_INHERITED = (global_settings.CSRF_COOKIE_NAME, global_settings.LANGUAGE_COOKIE_NAME)


def inherit(scope: dict[str, Any]) -> dict[str, Any]:
    sent = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    cookies = parse_cookie(sent.decode("latin1"))
    added = "".join(
        f"; {cookie_name(name)}={cookies[name]}"
        for name in _INHERITED
        if cookie_name(name) not in cookies and cookies.get(name, "").replace("-", "").isalnum()
    )
    if not added:
        return scope
    others = [header for header in scope["headers"] if header[0] != b"cookie"]
    return scope | {"headers": [*others, (b"cookie", sent + added.encode("latin1"))]}
