"""Has endings solved in the pool, and remembers the answers."""

from contextlib import suppress
from functools import partial
from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest

from game.engine.moves import Ranks
from game.solver.position import Position
from game.solver.search import Outlook, TooHard, exact_outlook, fullest_outlook, perfect_play
from game.thinking.asking import ask
from game.thinking.pool import Kind

NODES_OF_A_SHORT_SEARCH = 50_000  # about a tenth of a second
# Apart from the default cache, from which they would push the reviews of hands.
_answers = LocMemCache("endings", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 5000}})
_TOO_HARD = "too hard"


def outlook_of(request: HttpRequest, position: Position) -> Outlook:
    """Solve what a visitor has typed. Raises TooHard or Unavailable."""
    if (found := _answers.get(key := _key("outlook", position))) is None:
        try:
            found = _search(request, position)
        except TooHard:
            found = _TOO_HARD
        _answers.set(key, found)
    if not isinstance(found, Outlook):
        raise TooHard
    return found


def line_from(request: HttpRequest, position: Position) -> tuple[Ranks, ...]:
    """Find how a puzzle ends from here, if neither side errs. Raises Unavailable."""
    line: tuple[Ranks, ...] | None = _answers.get(_key("line", position))
    if line is None:
        line = ask(request, partial(perfect_play, position))
        for made, move in enumerate(line):
            _answers.set(_key("line", position), line[made:])
            position = position.after(move)
    return line


def _search(request: HttpRequest, position: Position) -> Outlook:
    with suppress(TooHard):
        return ask(request, partial(exact_outlook, position, NODES_OF_A_SHORT_SEARCH))
    return ask(request, partial(fullest_outlook, position), Kind.LONG)


def _key(question: str, position: Position) -> str:
    return sha256(repr((question, position)).encode()).hexdigest()
