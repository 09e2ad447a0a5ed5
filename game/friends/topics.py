from collections.abc import Iterator
from functools import partial

from game.friends.circles import circles_of
from game.realtime.topics import Edition, Part, Reader


def _circle(template: str, edition: Edition, reader: Reader) -> Iterator[Part]:
    if reader.player_id:
        circle = edition.for_each(circles_of, edition.now)[reader.player_id]
        yield Part(template, circle, template, lambda: {"circle": circle})


TOPICS = {
    "friends": partial(_circle, "friends/circle.html"),
    "invitable": partial(_circle, "friends/invitable.html"),
}
