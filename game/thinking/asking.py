"""Lets a page wait for the pool, at no cost to other visitors' pages."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.auth.throttle import network_of
from accounts.errands import stand_aside
from game.thinking.pool import Busy, Kind, pool
from game.thinking.worker import Unavailable

T = TypeVar("T")
KEPT_S = 24 * 3600


def ask(request: HttpRequest, work: Callable[[], T], kind: Kind = Kind.SHORT) -> T:
    """Have the work done in this visitor's turn. Raises Unavailable."""
    visitor = _visitor_of(request)
    stand_aside()
    return pool.run(work, visitor, kind)


def remembered(key: str, find: Callable[[], T]) -> T:
    """Take an answer from the cache, or find it and keep it there."""
    found: T | None = cache.get(key)
    if found is None:
        cache.set(key, found := find(), KEPT_S)
    return found


def excuse(refusal: Unavailable) -> str:
    if isinstance(refusal, Busy):
        return gettext("Master is busy with other hands. Try again in a moment.")
    return gettext("Master could not finish working this out. Please try again.")


def _visitor_of(request: HttpRequest) -> Hashable:
    """Tell strangers apart by a cookie too, since behind a tunnel they share an address.

    Forging it gains little: the queue for pages lets in only a few from one address at once.
    """
    address = network_of(request.META.get("REMOTE_ADDR", ""))
    return request.user.pk or (address, request.COOKIES.get(settings.CSRF_COOKIE_NAME))
