"""Has puzzles solved in the pool, and remembers the answers."""

from functools import partial
from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest

from game.engine.moves import Ranks
from game.solver.position import Position
from game.solver.search import perfect_play
from game.thinking.asking import ask

# Apart from the default cache, from which they would push dearer answers.
_answers = LocMemCache("endings", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 5000}})


def line_from(request: HttpRequest, position: Position) -> tuple[Ranks, ...]:
    """Find how a puzzle ends from here, if neither side errs. Raises Unavailable."""
    line: tuple[Ranks, ...] | None = _answers.get(_key(position))
    if line is None:
        line = ask(request, partial(perfect_play, position))
        for made, move in enumerate(line):
            _answers.set(_key(position), line[made:])
            position = position.after(move)
    return line


def _key(position: Position) -> str:
    return sha256(repr(position).encode()).hexdigest()
