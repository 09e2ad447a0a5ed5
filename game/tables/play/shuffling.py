"""Before a deal: the site commits to a seed, and each player's browser adds to it.

A table holds the seed of its next deal from the moment that it opens, and from each deal. So
browsers answer while people are waiting or reading a result, and the deal seldom waits for them.
"""

import json
from contextlib import suppress

from game.tables.models import TableRow
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of


def commitment_shown_to(table: Table, seat: int) -> str:
    """Give the commitment that this seat may answer now, or "" if there is none."""
    is_between_deals = table.stage in (Stage.WAITING, Stage.SHUFFLING)
    is_open = is_between_deals and table.next_seed and venue_of(table).takes_randomness
    return table.commitment_for(seat) if is_open else ""


def takes(table: Table, seat: int | None, commitment: str) -> bool:
    """Say whether an answer counts: a seat has one, and it names the commitment being shown."""
    if seat is None or table.occupant(seat).randomness is not None:
        return False
    return bool(commitment) and commitment == commitment_shown_to(table, seat)


def begin(draft: Draft) -> None:
    """Start the last wait before a deal, for whoever has yet to answer."""
    if not draft.table.next_seed:
        renew_seed(draft)
    if not venue_of(draft.table).takes_randomness:
        for seat, _ in draft.table.people():
            draft.update_occupant(seat, randomness="")
    draft.enter(Stage.SHUFFLING, outcomes=())


def renew_seed(draft: Draft) -> None:
    """Draw the next deal's seed, and drop every answer: the site knew those before it drew."""
    draft.update(next_seed=draft.tables.new_seed())
    for seat, _ in draft.table.people():
        draft.update_occupant(seat, randomness=None)


def forget_seeds(database: str) -> None:
    """Make a backup's tables draw new seeds: theirs may have been dealt and published since."""
    open_tables = TableRow.objects.using(database).filter(closed_ms=None)
    for table_id, state in list(open_tables.values_list("pk", "state")):
        with suppress(ValueError, TypeError):  # a damaged table deals nothing
            forgotten = json.dumps(json.loads(state) | {"next_seed": ""})
            open_tables.filter(pk=table_id).update(state=forgotten)
