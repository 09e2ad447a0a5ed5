"""What a program is told and what it answers, on the site's socket or on standard input and output.

docs/programs.schema.json is made from these: `python -m game.arena.messages`.
"""

import json
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from game.arena.masking import actions_seen, filled_in
from game.engine import Action, Do, Phase, Rules, View, start, view_of
from game.engine.cards import RANK_NAMES
from game.engine.flow import replay
from game.records.fields import Field, InvalidRecord
from game.records.parsing import parse_action

VERSION = 1
LONGEST_ANSWER = 4096  # as long as the longest frame that a site takes

_CARD = "([2-9TJQKA][SHDC]|BJ|RJ|WW)"
Cards = Annotated[str, Meta(pattern=f"^({_CARD}( {_CARD})*)?$", examples=["3S TD BJ"])]


class Move(Struct, omit_defaults=True):
    """An action, as a record writes it."""

    do: Do
    seat: int | UnsetType = UNSET
    points: int = 0
    cards: Cards = ""
    stand_ins: str = msgspec.field(default="", name="as")
    times: int = 2
    dealt: int = 0


class Sight(Struct):
    """All that the seat may know. Lists go by seat, and a hand that is not shown is null."""

    rules: dict[str, Any]
    seat: int
    phase: Phase
    waiting: list[int]
    first: int
    face_up: Cards | None
    hands: list[Cards | None]
    counts: list[int]
    landlord: int | None
    bottom: Cards
    wild_rank: str | None
    conceded: int
    history: list[Move]


class Hello(Struct, tag="hello"):
    """Comes first. Each of the program's hands after `last_hand` will have its result sent."""

    version: int
    name: str
    last_hand: str = ""


class Turn(Struct, tag="turn"):
    """Asks for one of the `legal` actions, within `ms` milliseconds."""

    hand: str
    question: str
    ms: int
    view: Sight
    legal: list[Move]


class Result(Struct, tag="result"):
    """Ends a hand that was played out. `rating` is the program's new one, if the hand was rated."""

    hand: str
    view: Sight
    deltas: list[int]
    rating: int | None = None


class Cause(StrEnum):
    MALFORMED = "malformed"
    ILLEGAL = "illegal"
    LATE = "late"
    PAUSED = "paused"
    REFUSED = "refused"


class Error(Struct, tag="error"):
    """Says why an answer or the connection was not taken, or why no rated hand starts."""

    cause: Cause
    reason: str


class Answer(Struct):
    """Answers a turn. The action's `seat` may be left out."""

    question: str
    action: Move


Told = Hello | Turn | Result | Error


class Malformed(ValueError):
    pass


def encode(message: Told | Answer) -> str:
    return msgspec.json.encode(message).decode()


def turn(view: View, hand: str, question: str, ms: int) -> Turn:
    return Turn(hand, question, ms, sight_of(view), list(map(move_of, legal_actions(view))))


def result(view: View, hand: str, rating: int | None = None) -> Result:
    assert view.settlement
    return Result(hand, sight_of(view), list(view.settlement.deltas), rating)


def move_of(action: Action) -> Move:
    return msgspec.convert(action.as_dict(), Move)


def legal_actions(view: View) -> list[Action]:
    """Lists the seat's answers, with a pass last, and then any counter or reveal."""
    assert view.seat is not None
    seat = view.seat
    actions = []
    for do in (do for do in Do if do in view.offers):
        if do is Do.BID:
            actions += [Action(seat, do, points=points) for points in view.bids]
        elif do is Do.DOUBLE:
            actions += [Action(seat, do, times=times) for times in view.rules.doubles]
        elif do is Do.PLAY:
            holding = view.holding()
            plays = map(holding.play, view.moves())
            actions += dict.fromkeys(Action.playing(seat, play, view.wild_rank) for play in plays)
        else:
            actions.append(Action(seat, do))
    return sorted(actions, key=lambda action: action.do in (Do.COUNTER, Do.REVEAL))


def sight_of(view: View) -> Sight:
    assert view.seat is not None
    assert view.first is not None
    return Sight(
        rules=view.rules.as_dict(),
        seat=view.seat,
        phase=view.phase,
        waiting=list(view.waiting),
        first=view.first,
        face_up=view.face_up,
        hands=[None if cards is None else " ".join(cards) for cards in view.hands],
        counts=list(view.counts),
        landlord=view.landlord,
        bottom=" ".join(view.bottom),
        wild_rank=None if view.wild_rank is None else RANK_NAMES[view.wild_rank],
        conceded=view.conceded,
        history=[move_of(each) for each in actions_seen(view) if each.do is not Do.AUTOPLAY],
    )


def view_from(sight: Sight) -> View:
    """Rebuilds the engine's view, by replaying the history on a deal that fits what is seen."""
    record = filled_in(
        Rules.of(**sight.rules),
        first=sight.first,
        hands=[(cards or "").split() for cards in sight.hands],
        bottom=tuple(sight.bottom.split()),
        wild_rank=None if sight.wild_rank is None else RANK_NAMES.index(sight.wild_rank),
        actions=[Action.from_dict(msgspec.to_builtins(move)) for move in sight.history],
        yet_to_double=sight.waiting if sight.phase is Phase.DOUBLING else None,
    )
    opening = start(record.rules, record.deal._replace(face_up=sight.face_up))
    return view_of(replay(opening, record.actions), sight.seat)


def read_answer(text: str | bytes, seat: int, rules: Rules) -> tuple[str, Action]:
    """Reads an answer's question and action, as leniently as a record, or raises Malformed."""
    if len(text) > LONGEST_ANSWER:
        raise Malformed(f"an answer has at most {LONGEST_ANSWER} characters")
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Malformed("it is not JSON") from None
    try:
        if not isinstance(value, dict):
            Field(value, "the answer").expected("a JSON object")
        question, named = Field(value).required("question"), Field(value).required("action")
        if not isinstance(question.value, str):
            question.expected("a string")
        action = parse_action(named._replace(value={"seat": seat} | named.entries()), rules)
        if action.seat != seat:
            named.required("seat").expected(f"{seat}, the program's own")
        if action.do in (Do.AUTO, Do.AUTOPLAY) or action.dealt:
            named.refuse("is not one that a program is offered")
    except InvalidRecord as fault:
        raise Malformed(str(fault)) from None
    return question.value, action


def schema() -> dict[str, Any]:
    title = f"A message to or from a Dou Dizhu program, version {VERSION}"
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    (told, answer), parts = msgspec.json.schema_components([Told, Answer])
    return heading | {"anyOf": [*told["anyOf"], answer], "$defs": parts}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
