"""A tournament's entrants, read once for all who are looking at it."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from game.tables.models import Claim
from game.tables.state.rows import rows_of
from game.tournaments.models import Entry, Seat, Tournament


class Entrant(NamedTuple):
    """An entry's columns. The model would take ten times as long to read."""

    pk: int
    player_id: int | None
    score: int
    place: int | None
    prize: int
    fee: int
    withdrawal: str
    ready_for: int
    is_checked_in: bool
    removed_in: int | None

    @property
    def is_in(self) -> bool:
        return self.place is None and not self.removed_in


class EntrantClaim(NamedTuple):
    table_id: str | None
    is_locked: bool
    is_in_earlier_hand: bool


class Field:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.terms = tournament, tournament.terms
        self.ranked: list[Entrant] = []  # everyone who has not withdrawn, from the first down
        self.last_entries: dict[int | None, Entrant] = {}  # by player, even if withdrawn
        self.claims: dict[int | None, EntrantClaim] = {}  # by player

    @classmethod
    def of(cls, tournament: Tournament) -> "Field":
        return cls.of_each([tournament])[0]

    @classmethod
    def of_each(cls, tournaments: Iterable[Tournament]) -> list["Field"]:
        fields = {tournament.slug: cls(tournament) for tournament in tournaments}
        if not fields:
            return []
        by_pk = {field.tournament.pk: field for field in fields.values()}
        entries = Entry.objects.filter(tournament__in=by_pk)
        for row in sorted(rows_of(entries, "tournament", *Entrant._fields)):
            field, entrant = by_pk[row[0]], Entrant._make(row[1:])
            if entrant.player_id:
                field.last_entries[entrant.player_id] = entrant
            if not entrant.withdrawal:
                field.ranked.append(entrant)
        for field in fields.values():
            field.ranked.sort(
                key=lambda each: (each.place or 0, bool(each.removed_in), -each.score)
            )
        running = [slug for slug, field in fields.items() if field.tournament.is_running]
        claims = Claim.objects.filter(tournament__in=running)
        columns = ("tournament", "pk", "table", "is_locked", "table__tournament")
        for slug, player_id, table_id, is_locked, at in rows_of(claims, *columns):
            fields[slug].claims[player_id] = EntrantClaim(
                table_id, bool(is_locked), bool(table_id) and at != slug
            )
        return list(fields.values())

    @cached_property
    def progress(self) -> tuple[object, ...]:
        """Give a key that differs whenever the tournament's own row does."""
        return tuple(getattr(self.tournament, each.attname) for each in Tournament._meta.fields)

    @cached_property
    def remaining(self) -> int:
        """Count those still in, or before the start those who have signed up."""
        return sum(entrant.is_in for entrant in self.ranked)

    @cached_property
    def people(self) -> int:
        return sum(entrant.player_id is not None for entrant in self.ranked)

    @cached_property
    def checked_in(self) -> int:
        return sum(entrant.is_checked_in for entrant in self.ranked)

    @cached_property
    def ranks(self) -> dict[int, int]:
        return {entrant.pk: rank for rank, entrant in enumerate(self.ranked, 1)}

    @cached_property
    def tables(self) -> dict[int, str]:
        """Map each entry seated in this round to its table's id, which is empty once scored."""
        if not self.tournament.is_running:
            return {}
        seats = Seat.objects.filter(entry__tournament=self.tournament, round=self.tournament.round)
        rows = rows_of(seats, "entry", "table_id", "points")
        return {entry: table_id if points is None else "" for entry, table_id, points in rows}

    @cached_property
    def tables_playing(self) -> int:
        return len(set(self.tables.values()) - {""})

    @cached_property
    def states(self) -> dict[str, str]:
        """Map its open tables' ids to their stored snapshots."""
        return dict(self.tournament.tables.filter(closed_ms=None).values_list("pk", "state"))

    @cached_property
    def podium(self) -> list[Entry]:
        if self.tournament.status != Tournament.Status.FINISHED:
            return []
        return list(self.tournament.field().select_related("player")[:3])

    @cached_property
    def successor(self) -> Tournament | None:
        return self.tournament.event.tournaments.filter(status=Tournament.Status.OPEN).first()
