"""Before a deal: the site commits to a seed, and each player's browser adds to it."""

from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage
from game.tables.venues import venue_of


def begin(draft: Draft) -> None:
    venue = venue_of(draft.table)
    for seat, _ in draft.table.people():
        draft.update_occupant(seat, randomness=None if venue.takes_randomness else "")
    draft.enter(Stage.SHUFFLING, seed=venue.new_seed(draft), outcomes=())


def add_randomness(draft: Draft, seat: int, commitment: str, randomness: str) -> None:
    """Each seat has one say, and only after it has been shown this seed's commitment."""
    table = draft.table
    is_open = table.stage is Stage.SHUFFLING and table.commitment == commitment
    if is_open and table.occupant(seat).randomness is None:
        draft.update_occupant(seat, randomness=randomness)
