"""Joining the queue, answering a call, sitting a hand out, and being passed over."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import Refusal
from game.private import seating, turns
from game.private.live_match import match_of, update
from game.realtime.heartbeat import BEAT_EVERY_MS, Blame
from game.tables.seating import seats
from game.tables.state.changing import Draft
from game.tables.state.command import Seatless
from game.tables.state.snapshot import Stage


def join(draft: Draft, player: Player) -> None:
    """Take a free seat, or else a place at the end of the queue. May raise Refusal."""
    table = draft.table
    if table.has(player.pk) or turns.has_free_seat(table):
        seating.join(draft, player)
        return
    if reason := seating.obstacle(table, player.pk):
        raise Refusal(reason)
    with seating.timing_new_calls(draft):
        seats.join_bench(draft, player)
    seating.welcome(draft, player.pk)


class TakeTurn(Seatless, frozen=True):
    """Answers a call."""

    after: int  # this many hands, so that a late tap answers no later call

    def by(self, draft: Draft, player_id: int) -> None:
        table = draft.table
        if table.hands_played != self.after or not table.on_bench(player_id):
            return
        for call in turns.calls(table, match_of(table)):
            if call.player_id == player_id:
                seating.bring_in(draft, call.seat, player_id, is_ready=True)
                return
        raise Refusal(_("It is not your turn yet."))


class SitOut(Seatless, frozen=True):
    """Lets someone else play the next hand. One who waits keeps the place in the queue."""

    on: bool

    def by(self, draft: Draft, player_id: int) -> None:
        if draft.table.stage is not Stage.CLOSED:
            set_resting(draft, player_id, self.on)
            seating.forget_missed_calls(draft, player_id)


COMMANDS = (TakeTurn, SitOut)


def set_resting(draft: Draft, player_id: int, on: bool) -> None:
    match = match_of(draft.table)
    if (player_id in match.resting_ids) != on:
        with seating.timing_new_calls(draft):
            update(draft, resting_ids=tuple(sorted({*match.resting_ids} ^ {player_id})))


def pass_over_if_due(draft: Draft) -> None:
    """Go on without those who have not answered a call, or have gone from their seats."""
    table, match = draft.table, match_of(draft.table)
    for player_id, due_ms in turns.seats_lost_ms(table, match).items():
        if due_ms <= draft.now_ms:
            set_resting(draft, player_id, True)
    if draft.table is not table or (from_ms := turns.waits_from_ms(table, match)) is None:
        return
    for _seat, player_id in turns.calls(table, match):
        due_ms = from_ms + turns.answer_ms(table, player_id)
        if due_ms > draft.now_ms:
            continue
        blame = draft.tables.heartbeat.blame(
            table.processes_of(player_id), from_ms=from_ms, to_ms=due_ms, now_ms=draft.now_ms
        )
        if blame is Blame.PLAYER:
            _pass_over(draft, player_id)
        elif blame is Blame.SITE:
            update(draft, called_ms=draft.now_ms)
        else:
            draft.not_before_ms = draft.now_ms + BEAT_EVERY_MS // 2


def _pass_over(draft: Draft, player_id: int) -> None:
    missed = (*match_of(draft.table).missed_calls, player_id)
    if missed.count(player_id) >= turns.MOST_MISSED:
        seating.leave_queue(draft, player_id)
    else:
        update(draft, missed_calls=missed)
        set_resting(draft, player_id, True)
