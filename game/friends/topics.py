"""The topics that list a player's friends."""

from collections.abc import Iterator

from game.friends.circles import circles_of
from game.realtime.topics import Edition, Part, Reader


def friend_list(edition: Edition, reader: Reader) -> Iterator[Part]:
    return _circle(edition, reader, "friends/circle.html")


def friends_to_invite(edition: Edition, reader: Reader) -> Iterator[Part]:
    return _circle(edition, reader, "friends/invitable.html")


def _circle(edition: Edition, reader: Reader, template: str) -> Iterator[Part]:
    if reader.player_id:
        circle = edition.for_each(circles_of, edition.now)[reader.player_id]
        yield Part(template, circle, template, lambda: {"circle": circle})


TOPICS = {"friends": friend_list, "invitable": friends_to_invite}
