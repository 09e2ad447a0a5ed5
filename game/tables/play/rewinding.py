"""Mends a table whose stored moments lie in the future, after the clock has been set back."""

from msgspec.structs import replace

from game.realtime.clock import TOLERANCE_MS
from game.realtime.heartbeat import GRACE_MS
from game.tables.state import timing
from game.tables.state.absence import ARRIVAL_MS
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage


def rewind(draft: Draft) -> None:
    """Move every moment that has yet to come to now, so that no player loses time."""
    table = draft.table

    def bound(moment_ms: int, lead_ms: int = 0) -> int:
        latest_ms = draft.now_ms + lead_ms
        return latest_ms if moment_ms > latest_ms + TOLERANCE_MS else moment_ms

    if table.stage is Stage.CLOSED:
        return
    since_ms, deal_ms = bound(table.since_ms), timing.deal_duration_ms(table.setup)
    if hand := table.running_hand:
        if since_ms != table.since_ms:
            since_ms -= deal_ms  # the cards are not dealt out a second time
        asked_ms = bound(hand.asked_ms, max(since_ms + deal_ms - draft.now_ms, 0))
        draft.update(hand=replace(hand, asked_ms=asked_ms))
    talk = tuple(replace(line, at_ms=bound(line.at_ms)) for line in table.talk)
    draft.update(since_ms=since_ms, talk=talk)
    for seat, person in table.people():
        away_since_ms, ready_since_ms = person.presence.away_since_ms, person.ready_since_ms
        presence = replace(
            person.presence,
            away_since_ms=away_since_ms and bound(away_since_ms, ARRIVAL_MS),
            excused_until_ms=bound(person.presence.excused_until_ms, GRACE_MS),
        )
        draft.update_occupant(
            seat, presence=presence, ready_since_ms=ready_since_ms and bound(ready_since_ms)
        )
