"""What the site does by itself when time is up: bots, timeouts, escapes, the next deal."""

import logging
from functools import partial

from accounts.club import maintenance
from game import engine
from game.bots.ladder import bot_named
from game.bots.levels import guided_move
from game.engine import Action, Do
from game.engine.automatic import automatic_move, is_guided
from game.tables.play import absence, dealing, downtime, moves, shuffling
from game.tables.seating import presence
from game.tables.state import timing
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Stage, Table
from game.tables.state.store import Outlook
from game.tables.venues import venue_of

logger = logging.getLogger(__name__)


def due_ms(table: Table) -> int | None:
    if hand := table.running_hand:
        return timing.playing_due_ms(table, hand)
    if table.stage is Stage.SHUFFLING:
        return timing.shuffle_due_ms(table)
    return venue_of(table).due_ms(table) if table.stage is Stage.WAITING else None


def outlook_of(table: Table) -> Outlook:
    return Outlook(due_ms(table), venue_of(table).is_gathering(table))


def tick(tables: Tables, table_id: str) -> Table:
    """Do whatever is due. A bot thinks beforehand, so that no lock is held meanwhile."""
    seen = tables.read(table_id)
    thought = _bot_move(seen, tables.now_ms())
    return tables.change(table_id, partial(_do_what_is_due, seen=seen, thought=thought))


def go_on_between_hands(draft: Draft) -> None:
    """Shuffle or deal, if it is time."""
    if draft.table.running_hand or not _is_due(draft):
        return
    if maintenance.is_on():
        downtime.stand_down(draft)
    elif draft.table.stage is Stage.SHUFFLING:
        dealing.deal(draft)
    elif venue_of(draft.table).prepare(draft):
        draft.update(hand=None)
        shuffling.begin(draft)
        if _is_due(draft):  # everyone has answered already
            dealing.deal(draft)


def _do_what_is_due(draft: Draft, seen: Table, thought: Action | None) -> None:
    if not draft.table.running_hand:
        go_on_between_hands(draft)
    elif _is_due(draft):
        _count_escapes(draft)
        if thought and draft.table.hand == seen.hand:
            moves.perform(draft, thought)
        elif not _time_out(draft) and _bot_to_move(draft.table, draft.now_ms) is not None:
            draft.not_before_ms = draft.now_ms  # to be woken again, and think about this position


def _is_due(draft: Draft) -> bool:
    due = due_ms(draft.table)
    return due is not None and due <= draft.now_ms


def _seats_due(table: Table, now_ms: int) -> list[int]:
    if not (hand := table.running_hand):
        return []
    return [seat for seat in hand.state.waiting if timing.move_due_ms(table, hand, seat) <= now_ms]


def _bot_to_move(table: Table, now_ms: int) -> int | None:
    return next((seat for seat in _seats_due(table, now_ms) if _bot_decides(table, seat)), None)


def _bot_decides(table: Table, seat: int) -> bool:
    """Say whether the seat is a bot's, or a person's on guided auto-play."""
    assert table.hand
    return not table.occupant(seat).player_id or is_guided(table.hand.state, seat)


def _time_out(draft: Draft) -> bool:
    """Make the automatic move for one person, if one is due and may be charged."""
    hand = draft.table.running_hand
    assert hand
    for seat in _seats_due(draft.table, draft.now_ms):
        if _bot_decides(draft.table, seat):
            continue
        due = timing.move_due_ms(draft.table, hand, seat)
        if hand.state.autoplay[seat] or presence.is_at_fault(
            draft, seat, from_ms=hand.asked_ms, to_ms=due
        ):
            moves.perform(draft, Action(seat, Do.AUTO))
            return True
    return False


def _count_escapes(draft: Draft) -> None:
    for seat, person in draft.table.people():
        due = timing.escape_due_ms(draft.table, person)
        if due is None or due > draft.now_ms:
            continue
        if presence.is_at_fault(draft, seat, from_ms=due - timing.ABSENT_AFTER_MS, to_ms=due):
            absence.count_escape(draft, seat)


def _bot_move(table: Table, now_ms: int) -> Action | None:
    hand, seat = table.hand, _bot_to_move(table, now_ms)
    if hand is None or seat is None:
        return None
    who, view = table.occupant(seat), engine.view_of(hand.state, seat)
    try:
        action = guided_move(view) if who.player_id else bot_named(who.bot_level).decide(view)
        engine.apply(hand.state, action)
    except Exception as error:
        # Only its type: the message might name cards.
        logger.error("table %s hand %s: a bot failed with %r", table.id, hand.slug, type(error))
        return Action(seat, Do.AUTO) if who.player_id else automatic_move(hand.state, seat)
    return action
