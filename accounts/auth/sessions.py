"""Django's database sessions, changed so that a host's slip costs no guest the account.

A stored session does not depend on the secret key. And a browser keeps the session keys that this
site cannot read: they belong to a copy of it, such as a backup that is being tried out.
"""

import json
import re
from typing import Any

from django.conf import global_settings, settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.cookies import LONGEST_LIFE, private

COOKIE_PREFIX = global_settings.SESSION_COOKIE_NAME
MOST_KEYS_IN_A_COOKIE, MOST_KEYS_TRIED = 8, 64
_KEY = re.compile("[a-z0-9]{32}")


class SessionStore(db.SessionStore):
    offered_keys: tuple[str, ...] = ()
    found_key: str | None = None

    def load(self) -> dict[str, Any]:
        """Read the first of the browser's keys that is a running session here."""
        keys = self.offered_keys or (self.session_key,)
        running = self.model.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        stored = dict(running.values_list("pk", "session_data"))
        self.found_key = self._session_key = next((key for key in keys if key in stored), None)
        return self.decode(stored[self.found_key]) if self.found_key else {}

    def encode(self, session_dict: dict[str, Any]) -> str:
        # It never leaves the database, so a signature would only tie it to the secret key.
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(json.loads(session_data))
        except ValueError:
            return {}


def session_of(request: HttpRequest) -> SessionStore:
    """Return the request's session, which is read when it is first used.

    Every session cookie is tried, the site's own first: the site had no tag before 0.3.0, and gets
    another if a backup from then is restored.
    """
    cookies = [value for name, value in request.COOKIES.items() if name.startswith(COOKIE_PREFIX)]
    keys = [*_own_keys(request), *_KEY.findall(" ".join(cookies))]
    session = SessionStore(keys[0] if keys else None)
    session.offered_keys = tuple(dict.fromkeys(keys))[:MOST_KEYS_TRIED]
    return session


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session_of(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, name = request.session, settings.SESSION_COOKIE_NAME
        assert isinstance(session, SessionStore)
        if session.modified and getattr(getattr(request, "user", None), "is_guest", False):
            session.set_expiry(int(LONGEST_LIFE.total_seconds()))  # a guest cannot log in again
        response = super().process_response(request, response)
        if name in response.cookies:
            if session.found_key or session.session_key:
                _keep_unread_keys(request, response, session)
            else:  # Django would delete it
                del response.cookies[name]
        return response


def _keep_unread_keys(request: HttpRequest, response: HttpResponse, session: SessionStore) -> None:
    if unread := [key for key in _own_keys(request) if key != session.found_key]:
        keys = [session.session_key, *unread] if session.session_key else unread
        value = ".".join(keys[:MOST_KEYS_IN_A_COOKIE])
        response.set_cookie(settings.SESSION_COOKIE_NAME, value, **private())


def _own_keys(request: HttpRequest) -> list[str]:
    return _KEY.findall(request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
