"""Solves what a visitor has typed, at no cost to the live tables."""

import logging
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest

from accounts.auth import throttle
from game.solver.child import Busy, Died, outlook_from_a_child
from game.solver.position import Position
from game.solver.search import Outlook, TooHard, exact_outlook

logger = logging.getLogger(__name__)

NODES_IN_THE_SERVER = 5000  # about as long as a page takes to render
SEARCHES = throttle.Limit("solver search", 600, timedelta(minutes=10))
HARD_SEARCHES = throttle.Limit("hard solver search", 60, timedelta(minutes=10))
# Apart from the default cache, from which it would push the analyses of hands.
_answers = LocMemCache("outlooks", {"TIMEOUT": 3600})
_TOO_HARD = "too hard"


def outlook_of(request: HttpRequest, position: Position) -> Outlook:
    """May raise TooHard, Unavailable or Throttled."""
    key = sha256(repr(position).encode()).hexdigest()
    if (found := _answers.get(key)) is None:
        try:
            found = _search(request, position)
        except TooHard:
            found = _TOO_HARD
        _answers.set(key, found)
    if not isinstance(found, Outlook):
        raise TooHard
    return found


def _search(request: HttpRequest, position: Position) -> Outlook:
    throttle.check(request, SEARCHES)
    with suppress(TooHard):
        return exact_outlook(position, NODES_IN_THE_SERVER)
    throttle.check(request, HARD_SEARCHES)
    try:
        return outlook_from_a_child(position)
    except Busy:
        throttle.forgive(request, HARD_SEARCHES)
        raise
    except Died as death:
        logger.warning("the solver's child process failed: %s", death)
        raise
