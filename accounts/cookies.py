"""Names cookies for this site, since browsers share them between the ports of one machine."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage

LONGEST_LIFE = timedelta(days=400)  # browsers keep no cookie for longer


def cookie_name(purpose: str) -> str:
    """Return this site's name for a cookie.

    Call it for each request, not at import: the site's tag is read from its database at start.
    """
    return f"{purpose}-{settings.COOKIE_TAG}" if settings.COOKIE_TAG else purpose


def private(life: timedelta = LONGEST_LIFE) -> dict[str, Any]:
    """Return `set_cookie`'s options for a cookie that is guarded as the session's is."""
    secure = settings.SESSION_COOKIE_SECURE
    return {"max_age": life, "secure": secure, "httponly": True, "samesite": "Lax"}


class _MessageCookie(CookieStorage):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.cookie_name = cookie_name(CookieStorage.cookie_name)


class MessageStorage(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)
