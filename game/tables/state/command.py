"""What every message from a browser is made of, whether all tables take it or only one venue's."""

from typing import Annotated

import msgspec

from game.tables.state.changing import Draft

Token = Annotated[str, msgspec.Meta(max_length=64)]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=2)]


class Message(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower):
    """Its class's name, in lower case, is its `do`."""


class Command(Message, frozen=True):
    """A player's change to the table."""

    def __call__(self, draft: Draft, seat: int) -> None:
        raise NotImplementedError

    def from_bench(self, draft: Draft, player_id: int) -> None:
        """Act for someone who waits for a seat. Most commands then do nothing."""


class Seatless(Command, frozen=True):
    """A command that is the same from a seat and from the bench."""

    def __call__(self, draft: Draft, seat: int) -> None:
        player_id = draft.table.occupant(seat).player_id
        assert player_id
        self.by(draft, player_id)

    def from_bench(self, draft: Draft, player_id: int) -> None:
        self.by(draft, player_id)

    def by(self, draft: Draft, player_id: int) -> None:
        raise NotImplementedError
