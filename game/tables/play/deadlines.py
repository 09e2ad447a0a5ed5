"""What the site does by itself when time is up: bots, timeouts, escapes, the next deal."""

import logging

from game import bots, engine
from game.engine import Action, Do
from game.engine.automatic import automatic_move
from game.tables.play import absence, dealing, moves
from game.tables.seating import presence
from game.tables.state import timing
from game.tables.state.draft import Draft
from game.tables.state.snapshot import LiveHand, Stage, Table
from game.tables.venues import kind_of

logger = logging.getLogger(__name__)


def due_ms(table: Table) -> int | None:
    if hand := table.running_hand:
        return timing.playing_due_ms(table, hand)
    if table.stage is Stage.SHUFFLING:
        return timing.shuffle_due_ms(table)
    return kind_of(table).due_ms(table) if table.stage is Stage.WAITING else None


class Tick:
    """An edit that does whatever is due. If it is run again, no bot has to think twice."""

    def __init__(self) -> None:
        self._thoughts: dict[tuple[int, int, int], Action] = {}

    def __call__(self, draft: Draft) -> None:
        due = due_ms(draft.table)
        if due is None or due > draft.now_ms:
            return
        if hand := draft.table.running_hand:
            _count_escapes(draft)
            self._move_for_one_seat(draft, draft.table.running_hand or hand)
        elif draft.table.stage is Stage.SHUFFLING:
            dealing.deal(draft)
        else:
            draft.need_lock()
            if kind_of(draft.table).prepare(draft):
                draft.update(hand=None)
                dealing.begin_shuffle(draft)

    def _move_for_one_seat(self, draft: Draft, hand: LiveHand) -> None:
        for seat in hand.state.waiting:
            due = timing.move_due_ms(draft.table, hand, seat)
            if due > draft.now_ms:
                continue
            occupant = draft.table.occupant(seat)
            if not occupant.player_id:
                key = (hand.id, hand.action_count, seat)
                if key not in self._thoughts:
                    self._thoughts[key] = _think(draft.table, hand, seat)
                moves.perform(draft, self._thoughts[key])
                return
            if hand.state.autoplay[seat] or presence.is_at_fault(
                draft, seat, from_ms=hand.asked_ms, to_ms=due
            ):
                moves.perform(draft, Action(seat, Do.AUTO))
                return


def _count_escapes(draft: Draft) -> None:
    for seat, person in draft.table.people():
        due = timing.escape_due_ms(person)
        if due is None or due > draft.now_ms:
            continue
        if presence.is_at_fault(draft, seat, from_ms=due - timing.ABSENT_AFTER_MS, to_ms=due):
            absence.count_escape(draft, seat)


def _think(table: Table, hand: LiveHand, seat: int) -> Action:
    try:
        level = bots.Level(table.occupant(seat).bot_level)
        action = bots.decide(engine.view_of(hand.state, seat), level)
        engine.apply(hand.state, action)
    except Exception as error:
        # Only its type: the message might name cards.
        logger.error("table %s hand %s: a bot failed with %r", table.id, hand.slug, type(error))
        return automatic_move(hand.state, seat)
    return action
