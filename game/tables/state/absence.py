"""Whether a seated person is connected, and what staying away has cost."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.realtime.heartbeat import GRACE_MS

ARRIVAL_MS = 10_000  # for the table's page to load, before an absence starts to count
ESCAPES_TO_LOCK = 4


class Presence(Struct, frozen=True):
    away_since_ms: int | None = None  # None while connected
    excused_until_ms: int = 0  # no timeout or escape is charged before this
    is_cut_off: bool = False  # an outage ended the connection, and it has not come back

    @classmethod
    def expected(cls, now_ms: int) -> Self:
        return cls(away_since_ms=now_ms + ARRIVAL_MS)

    @property
    def is_connected(self) -> bool:
        return self.away_since_ms is None

    def is_away(self, now_ms: int) -> bool:
        """Say whether the person is neither connected nor merely on the way to the table."""
        return self.away_since_ms is not None and self.away_since_ms <= now_ms

    def away_from(self, since_ms: int) -> Self:
        return replace(self, away_since_ms=since_ms)

    def excused(self, now_ms: int) -> Self:
        until_ms = max(now_ms + GRACE_MS, self.excused_until_ms)
        return replace(self, excused_until_ms=until_ms, is_cut_off=True)

    def reconnected(self, now_ms: int) -> Self:
        """Restart an excuse, for time to think; only once, or reloads would stop clocks."""
        is_owed_time = self.is_cut_off and self.excused_until_ms > now_ms
        after = self.excused(now_ms) if is_owed_time else self
        return replace(after, away_since_ms=None, is_cut_off=False)


class Absence(Struct, frozen=True):
    has_left: bool = False  # by pressing Leave, or by a ban
    is_counted: bool = False  # the present absence can bring no further escape
    escapes: int = 0  # in this hand
    earlier_escapes: int = 0  # in a row, in the deals before this one
    is_removed: bool = False  # by an operator; there is no coming back

    @property
    def is_locked(self) -> bool:
        return self.earlier_escapes + self.escapes >= ESCAPES_TO_LOCK

    @property
    def may_escape(self) -> bool:
        return not (self.is_counted or self.is_locked)

    @property
    def is_shut_out(self) -> bool:
        return self.has_left or self.is_locked

    @property
    def run(self) -> int:
        """Count the escapes in a row. A deal that the player sat through ends the run."""
        return self.earlier_escapes + self.escapes if self.escapes or not self.may_escape else 0

    def left(self) -> Self:
        return replace(self, has_left=True)

    def escaped(self) -> Self:
        return replace(self, is_counted=True, escapes=self.escapes + 1)

    def banned(self) -> Self:
        return replace(self, has_left=True, is_counted=True)

    def removed(self) -> Self:
        return replace(self.banned().pardoned(), is_removed=True)

    def returned(self, *, is_connected: bool) -> Self:
        """Note that the player has opened the table again. Only a connection ends the absence."""
        if self.is_removed:
            return self
        return replace(self, has_left=False, is_counted=self.is_counted and not is_connected)

    def reconnected(self) -> Self:
        """Let a new absence count. An open tab does not bring back one who has left."""
        return replace(self, is_counted=self.has_left)

    def countable(self) -> Self:
        return replace(self, is_counted=False)

    def pardoned(self) -> Self:
        return replace(self, escapes=0, earlier_escapes=0)

    def in_next_deal(self, *, keeps_run: bool = False) -> Self:
        earlier = self.run if keeps_run else self.earlier_escapes
        return replace(self, escapes=0, earlier_escapes=earlier)
