"""A tournament as one viewer finds it. Read-only."""

import math
from collections.abc import Hashable
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player
from game.tables.state import store
from game.tables.venues.single_hand import is_awaited
from game.tournaments.lifecycle import entries, starting
from game.tournaments.models import Entry
from game.tournaments.views.field import Field

SOON_S = 120
CALLED_WITHIN = 0.8  # of the time for gathering; the rest is for the last pages to load


class Situation:
    obstacle: str | None = None  # see `judge`
    needs_code = False

    def __init__(self, field: Field, player_id: int | None, now: datetime) -> None:
        self.field, self.tournament, self.terms = field, field.tournament, field.terms
        self.player_id, self.now = player_id, now
        self.last_entry = field.last_entries.get(player_id)  # even if it was withdrawn
        self.entry = self.last_entry if self.last_entry and not self.last_entry.withdrawal else None
        self.claim = field.claims.get(player_id)

    def judge(self, player: Player, *, is_in_a_tournament: bool) -> "Situation":
        """Work out what stands between the player and signing up."""
        if self.tournament.is_open and not self.entry:
            event = self.tournament.event
            barrier = entries.barrier(player.pk, event, was_removed=self.was_removed)
            self.obstacle = barrier or entries.obstacle(
                self.tournament, player, self.field.remaining, self.now, is_busy=is_in_a_tournament
            )
            self.needs_code = event.needs_code
        return self

    @property
    def own_key(self) -> Hashable:
        """Give a key that changes with the tournament's stage, and with the viewer's part in it."""
        own = (self.last_entry, self.claim, self.obstacle, self.needs_code, self.has_bye)
        return (self.field.progress, self.seconds_to_go is None, self.is_checking_in, own)

    @property
    def figures_key(self) -> Hashable:
        """Give a key for the counts and the viewer's rank, which change far more often."""
        figures = (self.field.remaining, self.field.tables_playing, self.rank)
        return figures if self.tournament.is_running else None

    @property
    def is_checking_in(self) -> bool:
        return self.tournament.is_checking_in(self.now)

    @property
    def must_check_in(self) -> bool:
        return bool(self.entry and not self.entry.is_checked_in and self.is_checking_in)

    @property
    def was_removed(self) -> bool:
        entry = self.last_entry
        return bool(entry and (entry.removed_in or entry.withdrawal == Entry.Withdrawal.REMOVED))

    @property
    def was_left_out(self) -> bool:
        entry = self.last_entry
        return bool(entry and entry.withdrawal not in ("", Entry.Withdrawal.OWN))

    @property
    def seconds_to_go(self) -> int | None:
        """Count the seconds to the start or the next round, once that is near."""
        due_at = self.tournament.due_at
        if due_at is None or not self.tournament.is_in_break or self.tournament.is_paused:
            return None
        seconds = max(math.ceil((due_at - self.now).total_seconds()), 1)
        return seconds if seconds <= SOON_S else None

    @property
    def countdown(self) -> str:
        return format_html("<span data-countdown>{}</span>", self.seconds_to_go)

    @property
    def is_gathering(self) -> bool:
        """Whether the viewer should by now be waiting at a table for the first round."""
        tournament, due_at = self.tournament, self.tournament.due_at
        has_a_time = tournament.is_running or (tournament.is_open and tournament.scheduled_at)
        is_ahead = has_a_time and tournament.round == 1 and tournament.is_in_break
        if not (is_ahead and due_at and self.rank) or (self.claim and self.claim.table_id):
            return False
        if tournament.is_paused or self.must_check_in or self.was_removed:
            return False
        lead_s = starting.gathering_s(self.terms, self.field.people)
        lead_s *= 1 - CALLED_WITHIN * (self.rank - 1) / self.field.people
        return self.now >= due_at - timedelta(seconds=lead_s)

    @property
    def is_put_off(self) -> bool:
        tournament = self.tournament
        return tournament.is_open and tournament.scheduled_at not in (None, tournament.due_at)

    @property
    def going_through(self) -> int | None:
        """How many of those who remain reach the next stage, if some will not."""
        is_last = self.tournament.stage_index + 1 == len(self.terms.stages)
        survivors = self.tournament.stage.survivors
        return None if is_last or survivors >= self.field.remaining else survivors

    @property
    def has_medal(self) -> bool:
        entry = self.entry
        return bool(entry and self.tournament.medal_worth(entry.place, entry.removed_in))

    @property
    def refund(self) -> int:
        """The fee that the viewer got back without asking for it."""
        entry = self.last_entry
        if entry is None or entry.withdrawal == Entry.Withdrawal.OWN:
            return 0
        return entry.fee if entry.withdrawal or self.tournament.is_called_off else 0

    @property
    def is_playing(self) -> bool:
        return self.tournament.is_running and self.entry is not None and self.entry.is_in

    @property
    def rank(self) -> int | None:
        return self.field.ranks[self.entry.pk] if self.entry else None

    @property
    def is_below_the_line(self) -> bool:
        line = self.tournament.cut_line
        return bool(self.entry and line is not None and self.entry.score < line)

    @property
    def has_bye(self) -> bool:
        if self.entry is None or not self.is_playing or self.tournament.is_in_break:
            return False
        return self.entry.pk not in self.field.tables

    @property
    def may_get_ready(self) -> bool:
        tournament, entry = self.tournament, self.entry
        is_between_rounds = self.is_playing and tournament.is_in_break and tournament.round > 1
        is_asked = is_between_rounds and not tournament.is_paused
        return bool(is_asked and entry and entry.ready_for < tournament.round)

    @property
    def table_id(self) -> str | None:
        return self.claim.table_id if self.claim and not self.claim.is_locked else None

    @property
    def is_awaited(self) -> bool:
        """Whether a table waits for the viewer. A player who has left is not sent back to it."""
        if not (self.claim and self.table_id) or self.claim.is_in_earlier_hand:
            return False
        try:
            table = store.without_hand(self.table_id, 0, self.field.states.get(self.table_id, ""))
        except store.Damaged:
            return False
        seat = table.seat_of(self.player_id)
        return seat is not None and is_awaited(table.occupant(seat))

    @property
    def summons(self) -> str | None:
        """The page to which the viewer is to be taken now, from any other."""
        if self.is_gathering:
            return reverse("tournament_table", args=[self.tournament.slug])
        return reverse("table", args=[self.table_id]) if self.is_awaited else None
