"""The programs that a private table's host is offered."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.arena import connection
from game.programs import inviting
from game.realtime.topics import Edition, Part, Reader
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.snapshot import Table

MOST_OFFERED = 50


class Offer(NamedTuple):
    table_id: str
    program_id: int
    nickname: str
    avatar: str


def _offers(edition: Edition, reader: Reader) -> Iterator[Part]:
    free, offers = edition.once(inviting.free_programs, edition.now), []
    if free and (table := edition.for_each(_tables_of).get(reader.player_id)):
        offers = [
            Offer(table.id, program.pk, program.player.nickname, program.player.avatar)
            for program in free
            if connection.covers(program.rule_sets, table.setup.rules)
        ]
    listed = tuple(offers[:MOST_OFFERED])
    yield Part("offers", listed, "programs/offers.html", lambda: {"offers": listed})


def _tables_of(player_ids: Collection[int]) -> dict[int | None, Table]:
    rows = TableRow.objects.filter(claims__in=player_ids).distinct()
    return {who.player_id: table for table in store.readable(rows) for who in table.company()}


TOPICS = {"programs": _offers}
