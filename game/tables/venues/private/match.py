"""What only a private table has: its code, its host, its watchers and the run of its hands."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from game.tables.state.changing import Draft
from game.tables.state.snapshot import Table


class Person(msgspec.Struct, frozen=True):
    """Someone who has no seat: a watcher, or one who left with a score."""

    player_id: int
    name: str
    tally: int = 0


class Match(msgspec.Struct, frozen=True):
    """The table's `venue_state`. A match is `hands` long, and the next starts from zero."""

    code: str
    host_id: int
    hands: int
    hands_played: int = 0
    scores_of_leavers: dict[int, int] = msgspec.field(default_factory=dict)
    removed_ids: tuple[int, ...] = ()
    deputy_id: int | None = None  # has the host's powers while the host is away
    is_paused: bool = False
    is_paused_by_site: bool = False  # for maintenance
    allows_watching: bool = True
    watcher_ids: tuple[int, ...] = ()  # 0 stands for all who are not logged in
    named: tuple[Person, ...] = ()  # watchers and leavers

    @property
    def is_over(self) -> bool:
        return self.hands_played >= self.hands

    @property
    def acting_host_id(self) -> int:
        return self.deputy_id or self.host_id

    def people(self, ids: Iterable[int]) -> tuple[Person, ...]:
        names = {person.player_id: person.name for person in self.named}
        return tuple(Person(pk, names.get(pk, ""), self.scores_of_leavers.get(pk, 0)) for pk in ids)


def match_of(table: Table) -> Match:
    return msgspec.json.decode(table.venue_state, type=Match)


def update(draft: Draft, **changes: Any) -> None:
    draft.update(venue_state=stored(replace(match_of(draft.table), **changes)))


def stored(match: Match) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(match))
