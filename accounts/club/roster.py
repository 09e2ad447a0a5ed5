"""Reads a list of players as people write one: typed, or pasted from a chat or a spreadsheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accounts import nicknames
from accounts.models import Player

# A nickname may hold any of these, so each is tried only if the whole names nobody.
_SEPARATORS = (r"[,;、\t]", r"\s")
_BULLET = re.compile(r"^(\d+[.)、]|[-*•])?\s*@?")
_NUMBER = re.compile(r"#([0-9]{1,18})")  # a bare number may be only a line's, in a list


class Roster(NamedTuple):
    player_ids: set[int]
    unknown: list[str]


def read(text: str) -> Roster:
    roster = Roster(set(), [])
    for line in nicknames.normalise(text).splitlines():
        for found in _players_in(line, _SEPARATORS):
            if isinstance(found, int):
                roster.player_ids.add(found)
            else:
                roster.unknown.append(found)
    return roster


def _players_in(text: str, separators: tuple[str, ...]) -> Iterator[int | str]:
    """Their ids, and the pieces that name nobody."""
    bare = _BULLET.sub("", text := text.strip())
    if not bare:
        return
    if player_id := _named(text) or _named(bare) or _numbered(bare):
        yield player_id
    elif separators:
        for piece in re.split(separators[0], bare):
            yield from _players_in(piece, separators[1:])
    else:
        yield bare


def _named(nickname: str) -> int | None:
    players = Player.objects.named(nickname).filter(deleted_at=None)
    return players.values_list("pk", flat=True).first()


def _numbered(text: str) -> int | None:
    number = _NUMBER.fullmatch(text)
    players = Player.objects.filter(pk=int(number[1]) if number else 0, deleted_at=None)
    return players.values_list("pk", flat=True).first()
