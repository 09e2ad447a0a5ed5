"""Turns a record that was pasted or uploaded into the board's address. It runs in the pool."""

import re
from itertools import islice
from typing import NamedTuple

from game import engine
from game.engine import IllegalAction, Phase, Refusal
from game.records.fields import InvalidRecord
from game.records.parsing import parse_record
from game.records.reading import entries_of
from game.study.board.line import query_of

MOST_ACTIONS = 1000


class Opened(NamedTuple):
    query: dict[str, str] | None = None
    fault: str = ""  # why there is none, as the referee says it
    key: str | None = None  # of the part that is at fault, if the text is JSON at all
    illegal: tuple[int, Refusal] | None = None  # the move before which it stops
    has_more: bool = False


def opened(content: bytes) -> Opened:
    """Open a file's first record: a whole hand at its first lead, and any other at its end."""
    (_, value, fault), *more = islice(entries_of([content]), 2)
    if fault:
        return Opened(fault=fault)
    try:
        record = parse_record(value)
        if len(record.actions) > MOST_ACTIONS:
            raise InvalidRecord("actions", f"there are more than {MOST_ACTIONS}")
    except InvalidRecord as invalid:
        return Opened(fault=str(invalid), key=re.split(r"[.[]", invalid.place)[0])
    state, illegal = engine.start(record.rules, record.deal), None
    for number, action in enumerate(record.actions, 1):
        try:
            state = engine.apply(state, action)
        except IllegalAction as refused:
            illegal = number, refused.reason
            break
    move, me = len(state.history), (*state.waiting, record.deal.first)[0]
    if state.phase is Phase.FINISHED:
        move, me = next((at, event.seat) for at, event in enumerate(state.history) if event.play)
    return Opened(query_of(state, move, me, is_open=True), illegal=illegal, has_more=bool(more))
