"""What every message from a browser is made of, whether all tables take it or only one venue's."""

from typing import Annotated

import msgspec

from game.tables.state.changing import Draft

Token = Annotated[str, msgspec.Meta(max_length=64)]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=2)]


class Message(msgspec.Struct, frozen=True, tag_field="do", tag=str.lower):
    """Its class's name, in lower case, is its `do`."""


class Command(Message, frozen=True):
    """A seated player's change to the table."""

    def __call__(self, draft: Draft, seat: int) -> None:
        raise NotImplementedError
