"""A tournament as one viewer finds it. Read-only."""

import math
from datetime import datetime
from functools import cached_property

from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from game.tables.models import Claim
from game.tables.seating import admission
from game.tables.state import store
from game.tables.venues.event import is_awaited
from game.tournaments.lifecycle import entries, scoring
from game.tournaments.models import Entry, Tournament

SOON_S = 120


class Situation:
    def __init__(self, tournament: Tournament, player: Player | None, now: datetime) -> None:
        self.tournament, self.player, self.terms = tournament, player, tournament.terms
        self.now = now

    @property
    def is_open(self) -> bool:
        return self.tournament.status == Tournament.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.tournament.status == Tournament.Status.RUNNING

    @property
    def is_called_off(self) -> bool:
        return self.tournament.status in Tournament.CALLED_OFF

    @property
    def is_live(self) -> bool:
        return self.tournament.status in Tournament.LIVE

    @cached_property
    def remaining(self) -> int:
        """Before the start, those who have signed up."""
        return self.tournament.remaining().count()

    @cached_property
    def tables_playing(self) -> int:
        return scoring.unscored(self.tournament).filter(seat=0).count()

    @property
    def seconds_to_go(self) -> int | None:
        """To the start or the next round, once that is near."""
        due_at = self.tournament.due_at
        if due_at is None or not self.tournament.is_in_break:
            return None
        seconds = max(math.ceil((due_at - self.now).total_seconds()), 1)
        return seconds if seconds <= SOON_S else None

    @property
    def is_put_off(self) -> bool:
        return self.is_open and self.tournament.scheduled_at not in (None, self.tournament.due_at)

    @property
    def base(self) -> int:
        return self.tournament.stage.base_in(self.tournament.round_index)

    @property
    def cut_line(self) -> int | None:
        return self.tournament.stage.cut_line_in(self.tournament.round_index)

    @property
    def going_through(self) -> int | None:
        """How many of those who remain reach the next stage, if some will not."""
        is_last = self.tournament.stage_index + 1 == len(self.terms.stages)
        survivors = self.tournament.stage.survivors
        return None if is_last or survivors >= self.remaining else survivors

    @cached_property
    def last_entry(self) -> Entry | None:
        """The viewer's entry, even if it was withdrawn."""
        if self.player is None:
            return None
        return self.tournament.entries.filter(player=self.player).order_by("pk").last()

    @property
    def entry(self) -> Entry | None:
        return None if not self.last_entry or self.last_entry.withdrawal else self.last_entry

    @property
    def refund(self) -> int:
        """The fee that the viewer got back without asking for it."""
        entry = self.last_entry
        if entry is None or entry.withdrawal == Entry.Withdrawal.OWN:
            return 0
        return entry.fee if entry.withdrawal or self.is_called_off else 0

    @property
    def is_playing(self) -> bool:
        return self.is_running and self.entry is not None and self.entry.place is None

    @cached_property
    def rank(self) -> int | None:
        if self.entry is None or self.entry.place:
            return self.entry.place if self.entry else None
        ahead = Q(score__gt=self.entry.score) | Q(score=self.entry.score, pk__lt=self.entry.pk)
        return self.tournament.remaining().filter(ahead).count() + 1

    @property
    def is_below_the_line(self) -> bool:
        return bool(self.entry and self.cut_line is not None and self.entry.score < self.cut_line)

    @property
    def has_bye(self) -> bool:
        if self.entry is None or not self.is_playing or self.tournament.is_in_break:
            return False
        return not self.entry.seats.filter(round=self.tournament.round).exists()

    @cached_property
    def obstacle(self) -> str | None:
        player = self.player or admission.would_be_guest()
        return entries.obstacle(self.tournament, player, self.remaining, self.now)

    @cached_property
    def claim(self) -> Claim | None:
        if self.player is None:
            return None
        return self.tournament.claims.select_related("table").filter(player=self.player).first()

    @property
    def is_in_earlier_hand(self) -> bool:
        return bool(self.claim and self.claim.is_in_earlier_hand)

    @property
    def table_path(self) -> str | None:
        has_table = self.claim and self.claim.table_id and not self.claim.is_locked
        return reverse("table", args=[self.claim.table_id]) if self.claim and has_table else None

    @property
    def is_awaited(self) -> bool:
        """Whether a table waits for the viewer. A player who has left is not sent back to it."""
        if not self.claim or not (row := self.claim.table) or self.is_in_earlier_hand:
            return False
        try:
            table = store.without_hand(row.id, row.version, row.state)
        except store.Damaged:
            return False
        seat = table.seat_of(self.claim.player_id)
        return seat is not None and is_awaited(table.occupant(seat))
