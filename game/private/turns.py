"""Whose turn it is, with more people than seats. Pure functions of a table.

The bench is the queue. Between hands its first people are called, each to one seat, and whoever
has that seat keeps it until the call is answered.
"""

from typing import NamedTuple

from game import engine
from game.private.live_match import GivingWay, Match, match_of
from game.tables.state import timing
from game.tables.state.snapshot import Occupant, Stage, Table

MOST_PEOPLE = 6
ANSWER_MS = 30_000  # for a call, from when the others are ready
AWAY_MS = 30_000  # for which a seat waits for its lost player, while someone else could have it
MOST_MISSED = 3  # calls in a row; then the place in the queue is given up


class Call(NamedTuple):
    seat: int
    player_id: int


def humans(table: Table) -> list[Occupant]:
    """List the seated and the queue, without programs: they give way as bots do, and never host."""
    return [who for who in table.company() if who.is_human]


def is_full(table: Table) -> bool:
    return len(humans(table)) >= MOST_PEOPLE


def has_free_seat(table: Table) -> bool:
    """Tell whether a newcomer may sit down at once, with nobody waiting to."""
    return not all(table.seats) and not table.bench


def calls(table: Table, match: Match) -> list[Call]:
    """Pair the seats that are to be had with those who have waited longest."""
    if not table.bench or table.stage is not Stage.WAITING:
        return []
    return list(map(Call, _openings(table, match), willing_ids(table, match)))


def willing_ids(table: Table, match: Match) -> list[int]:
    """List the queue, without those who sit the next hand out."""
    return [pk for who in table.bench if (pk := who.player_id) and pk not in match.resting_ids]


def _openings(table: Table, match: Match) -> list[int]:
    empty = [seat for seat, who in enumerate(table.seats) if who is None]
    bots = [at for at, who in table.occupants() if not who.is_human and at != match.house_seat]
    resting = [seat for seat, who in table.people() if who.player_id in match.resting_ids]
    by_rule = [seat for seat, who in table.people() if who.player_id == match.giver_id]
    return [*empty, *bots, *(resting or by_rule)]


def who_gives_way(table: Table, match: Match) -> int | None:
    """Pick one of those who played the hand that has just ended."""
    assert table.hand
    state, order = table.hand.state, match.seated_order
    played = [(at, who) for at, who in table.people() if _may_give_way(table, at, who)]
    # A table that was stored before it could have a queue has no order, and goes by its seats.
    played.sort(key=lambda each: order.index(pk) if (pk := each[1].player_id) in order else -1)
    if match.giving_way is GivingWay.LOSER:
        settlement = engine.settle(state)
        losers = [(seat, who) for seat, who in played if not settlement.has_won(seat)]
        played = sorted(losers, key=lambda each: -len(state.hands[each[0]])) or played
    return played[0][1].player_id if played else None


def _may_give_way(table: Table, seat: int, who: Occupant) -> bool:
    return who.is_human and table.outcomes[seat].occupant.player_id == who.player_id


def waits_from_ms(table: Table, match: Match) -> int | None:
    """Say since when the table has waited only for those who are called, if it does."""
    called = {call.seat for call in calls(table, match)}
    times = [table.since_ms, match.called_ms]
    for seat, who in table.people():
        if seat not in called:
            if who.ready_since_ms is None or not who.presence.is_connected:
                return None
            times += [who.ready_since_ms, who.presence.excused_until_ms]
    return max(times) if called else None


def answer_ms(table: Table, player_id: int) -> int:
    return ANSWER_MS if table.processes_of(player_id) else timing.ABSENT_AFTER_MS


def seats_lost_ms(table: Table, match: Match) -> dict[int, int]:
    """Say, by player, when each seated person who is away makes room for one who is here."""
    called = calls(table, match)
    if not any(map(table.processes_of, willing_ids(table, match))):
        return {}
    return {
        who.player_id: max(due_ms, table.since_ms + timing.ABSENT_AFTER_MS)
        for seat, who in table.people()
        if who.player_id and who.is_human and who.player_id not in match.resting_ids
        if all(call.seat != seat for call in called)
        if (due_ms := timing.absence_due_ms(who, AWAY_MS)) is not None
    }


def due_times(table: Table) -> list[int]:
    if not table.bench:
        return []
    match = match_of(table)
    times = list(seats_lost_ms(table, match).values())
    if (from_ms := waits_from_ms(table, match)) is not None:
        times += [from_ms + answer_ms(table, call.player_id) for call in calls(table, match)]
    return times
