from typing import NamedTuple


class Teaser(NamedTuple):
    """What a player's picture says in place of a hand that is still secret."""

    title: str
    subtitle: str
    note: str
    figure: str
    path: str  # open to everyone
