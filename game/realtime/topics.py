"""What a topic works with: the facts of one moment, which all its readers share."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.template.loader import render_to_string
from django.utils import translation

T = TypeVar("T")


class Part(NamedTuple):
    """A piece of a page, which htmx swaps in by its id.

    Its key must differ whenever what it shows does. It is sent only if its key has changed, and
    readers with the same key get the same HTML, so `context` is seldom called.
    """

    name: str
    key: Hashable
    template: str
    context: Callable[[], Mapping[str, object]] = dict


@dataclass(eq=False)
class Reader:
    """One page that has the socket open."""

    player_id: int | None
    language: str
    path: str = ""
    subject: str = ""  # what the page is about, such as a tournament's slug
    page_number: str = ""
    csrf_token: str = ""
    shown: dict[str, Hashable] = field(default_factory=dict)  # each part's key


Topic = Callable[["Edition", Reader], Iterable[Part]]


class Edition:
    """The facts of one moment. It makes each query when it is first needed, and once."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._shared: dict[Hashable, Any] = {}
        self._player_ids: list[int] = []
        self._own: dict[Hashable, Any] = {}

    def write(self, readers: Mapping[Reader, Iterable[Topic]]) -> dict[Reader, str]:
        """Render a frame for each reader who has news."""
        self._player_ids = [reader.player_id for reader in readers if reader.player_id]
        self._own = {}
        changes = {
            reader: [
                part
                for topic in topics
                for part in topic(self, reader)
                if reader.shown.get(part.name, self) != part.key
            ]
            for reader, topics in readers.items()
        }
        frames = {
            reader: "".join([self._html(part, reader.language) for part in parts])
            for reader, parts in changes.items()
            if parts
        }
        for reader in frames:  # only now, since a query may fail and all this be tried again
            reader.shown.update((part.name, part.key) for part in changes[reader])
        return frames

    def once(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """Read what is the same for every reader."""
        if (key := (read, arguments)) not in self._shared:
            self._shared[key] = read(*arguments)
        return self._shared[key]  # type: ignore[no-any-return]

    def for_each(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """Read what is each player's own. `read` is given the ids of all the batch's players."""
        if read not in self._own:
            self._own[read] = read(self._player_ids, *arguments)
        return self._own[read]  # type: ignore[no-any-return]

    def _html(self, part: Part, language: str) -> str:
        if (key := (part.name, part.key, language)) not in self._shared:
            with translation.override(language):
                self._shared[key] = render_to_string(part.template, part.context()).strip()
        return str(self._shared[key])


def summons(path: str | None, table_id: str | None = None) -> Part:
    """Make the part that takes the page to that path, if there is one."""
    context = {"path": path, "table_id": table_id}
    return Part("summons", (path, table_id), "parts/summons.html", context.copy)
