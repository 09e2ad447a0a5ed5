"""Replays a record through the engine and says how it stands."""

from collections.abc import Callable
from typing import Any

from game.engine import Action, IllegalAction, Phase, State, View, apply, settle, start, view_of
from game.records.fields import InvalidRecord
from game.records.parsing import parse_record
from game.records.record import Record

Verdict = dict[str, Any]
Adviser = Callable[[View], Action]


def judge(value: Any, adviser: Adviser | None = None) -> Verdict:
    """Gives the verdict on any JSON value. An `adviser` suggests an unfinished hand's next move."""
    try:
        record = parse_record(value)
    except InvalidRecord as fault:
        return invalid(str(fault))
    verdict = _replay(record, adviser)
    return verdict | {"proof": "verified"} if record.proof else verdict


def invalid(reason: str) -> Verdict:
    return {"status": "invalid", "reason": reason}


def _replay(record: Record, adviser: Adviser | None) -> Verdict:
    state = start(record.rules, record.deal, record.purses)
    for index, action in enumerate(record.actions):
        try:
            state = apply(state, action)
        except IllegalAction as refused:
            return _illegal(index, action, refused, state)
    if state.phase is Phase.REDEAL:
        return {"status": "redeal"}
    if state.phase is Phase.FINISHED:
        return _finished(state)
    verdict: Verdict = {"status": "unfinished", "waiting": list(state.waiting)}
    if adviser:
        verdict["suggest"] = adviser(view_of(state, state.waiting[0])).as_dict()
    return verdict


def _illegal(index: int, action: Action, refused: IllegalAction, state: State) -> Verdict:
    attempt = " ".join((action.do, *action.cards[:20]))
    verdict: Verdict = {
        "status": "illegal",
        "at": index,
        "reason": f"seat {action.seat}, {attempt}: {refused}",
    }
    if refused.readings:
        verdict["readings"] = [
            Action.playing(action.seat, play, state.wild_rank).as_dict()
            for play in refused.readings
        ]
    return verdict


def _finished(state: State) -> Verdict:
    result = settle(state)
    return {
        "status": "finished",
        "landlord": result.landlord,
        "deltas": list(result.deltas),
        **({"stars": list(result.stars)} if result.stars else {}),
        "multipliers": list(result.multipliers),
        "breakdown": [
            {"cause": cause.value, "times": times} | ({} if seat is None else {"seat": seat})
            for cause, times, seat in result.factors
        ],
        "limits": [{"limit": limit.value, "seat": seat} for limit, seat in result.adjustments],
    }
