"""Lets a view say what its requests are for, which decides how they queue on a busy site."""

from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum, auto
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
R = TypeVar("R")
# The queue for pages sets it, for each request that it lets in. Any thread may call it.
give_up_place: ContextVar[Callable[[], object]] = ContextVar("give_up_place", default=lambda: None)


class Errand(Enum):
    TO_A_TABLE = auto()  # its visitor may have a hand running, and so goes first
    NEW_SEAT = auto()  # a POST starts a game, which a full site refuses
    PASSWORD = auto()  # a POST hashes one, which takes a core for a third of a second
    LOG_IN = auto()  # the same, for someone who has no session yet but may have a hand running


def queued_as(errand: Errand) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Mark a view, as `csrf_exempt` does. ddz_site.serving.page_queue reads the mark."""

    def decorate(view: Callable[P, R]) -> Callable[P, R]:
        @wraps(view)
        def marked(*args: P.args, **kwargs: P.kwargs) -> R:
            return view(*args, **kwargs)

        marked.errand = errand  # type: ignore[attr-defined]
        return marked

    return decorate


def stand_aside() -> None:
    """Let other pages have this one's place and database connection, since it is about to wait."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()
    give_up_place.get()()
