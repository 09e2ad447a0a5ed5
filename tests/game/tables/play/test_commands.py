"""Whatever a socket sends is either a well-formed message or Malformed."""

import json
from contextlib import suppress

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.tables.play import commands
from game.tables.state.command import Message
from game.tables.state.snapshot import Table


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


KINDS = kinds_of(Message)
PRIVATE = Table(id="", venue="private", setup=None, since_ms=0)  # which offers commands of its own
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-1, 20)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=70)
    | st.sampled_from(["3S", "RJ", "abc123", "master", "\ud800", "\0"])
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=25
)
NEARLY_RIGHT = st.sampled_from(KINDS).flatmap(
    lambda kind: st.fixed_dictionaries(
        {"do": st.just(kind.__name__.lower())}
        | dict.fromkeys(kind.__struct_fields__, SCALARS | VALUES)
    )
)


@st.composite
def damaged(draw):
    text = json.dumps(draw(NEARLY_RIGHT), ensure_ascii=False)
    cut = draw(st.integers(0, len(text)))
    return text[:cut] + draw(st.text(max_size=2)) + text[cut + draw(st.integers(0, 2)) :]


@settings(max_examples=300)
@given(NEARLY_RIGHT.map(json.dumps) | damaged() | VALUES.map(json.dumps) | st.text() | st.none())
@example('{"x":' * 800)
@example('{"x":' + "[" * 2000 + "]" * 2000 + ',"do":"ping"}')
@example('{"do":"bid","question":"","points":' + "9" * 4000 + "}")
@example('{"do":"say","text":"\ud800"}')
def test_parsing_gives_a_message_or_says_that_it_is_malformed(text):
    with suppress(commands.Malformed):
        message = commands.parse(text, PRIVATE)
        assert isinstance(message, Message)
        assert type(message).__name__.lower() in text
        assert msgspec.json.decode(msgspec.json.encode(message), type=type(message)) == message
