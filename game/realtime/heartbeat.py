"""Tells a player's absence from an outage of the site, for which nobody is charged."""

from enum import Enum, auto

from django.db.models import Q

from game.realtime.models import Process

BEAT_EVERY_MS = 1000
STALLED_AFTER_MS = 3500
DEAD_AFTER_MS = 6000
MISSED_BEATS_TO_DIE = DEAD_AFTER_MS // BEAT_EVERY_MS
GRACE_MS = 15_000  # to reconnect after an outage of the site


class Blame(Enum):
    PLAYER = auto()
    SITE = auto()
    UNKNOWN = auto()  # the player's process has not been heard from since; ask again shortly


def is_silent(now_ms: int) -> Q:
    """Match dead processes. A beat from the future was written before the clock was set back."""
    return ~Q(beat_ms__range=(now_ms - DEAD_AFTER_MS, now_ms + DEAD_AFTER_MS))


class Heartbeat:
    """This process's heartbeat, and what the others' say."""

    def __init__(self, process_id: str) -> None:
        self.process_id = process_id
        self._own = Process(id=process_id, beat_ms=0, healthy_since_ms=0)
        # Counts rather than a flag, so that a failure noted during a beat is not overwritten.
        self._failures = self._failures_told = 0
        self._recovered_ms = self._crowded_ms = 0

    @property
    def last_beat_ms(self) -> int:
        return self._own.beat_ms

    def beat(self, now_ms: int) -> None:
        failures, last = self._failures, self._own
        since_ms = last.healthy_since_ms if self._is_well(now_ms) else now_ms
        self._crowded_ms = min(self._crowded_ms, now_ms)
        beat = Process(self.process_id, now_ms, since_ms, self._crowded_ms)
        beat.save()
        if last.beat_ms and since_ms == now_ms:
            self._recovered_ms = now_ms
        self._own, self._failures_told = beat, failures

    def note_failure(self) -> None:
        """Note that a click may have failed or been held up. Health counts from the next beat."""
        self._failures += 1

    def note_crowd(self, now_ms: int) -> None:
        """Note that people are queueing to get in, which excuses whoever has no connection."""
        self._crowded_ms = now_ms

    def resign(self) -> None:
        """Mark a clean stop, so that the others need not wait to find this process dead."""
        self.note_failure()
        Process.objects.filter(pk=self.process_id).update(beat_ms=0)

    def is_recovering(self, now_ms: int) -> bool:
        """Say whether this process is in an outage, or has only just come through one."""
        has_begun = bool(self._own.beat_ms)
        return has_begun and (not self._is_well(now_ms) or now_ms < self._recovered_ms + GRACE_MS)

    def dead_processes(self, now_ms: int) -> list[str]:
        silent = Process.objects.filter(is_silent(now_ms))
        if not self._is_well(now_ms) or now_ms - self._own.healthy_since_ms < DEAD_AFTER_MS:
            # The others may be silent only because of the same outage.
            silent = silent.filter(beat_ms=0)
        return list(silent.exclude(pk=self.process_id).values_list("pk", flat=True))

    def vanished(self, process_ids: list[str]) -> set[str]:
        """Pick those that have been found dead and struck off."""
        listed = Process.objects.filter(pk__in=process_ids).values_list("pk", flat=True)
        return set(process_ids) - {self.process_id, *listed}

    def blame(self, process_ids: list[str], *, from_ms: int, to_ms: int, now_ms: int) -> Blame:
        """Say whose fault it is that a player with these connections was silent for this time."""
        if not self._is_well(now_ms):
            return Blame.UNKNOWN
        if not process_ids and self._was_crowded(from_ms, now_ms):
            return Blame.SITE
        # A player with no connection could have reached this process, so its health counts.
        witnesses = [self._own] if self.process_id in process_ids or not process_ids else []
        if others := [each for each in process_ids if each != self.process_id]:
            heard = list(Process.objects.filter(pk__in=others))
            if len(heard) < len(others):
                return Blame.SITE
            if any(process.beat_ms < to_ms for process in heard):
                return Blame.UNKNOWN
            witnesses += heard
        was_up = all(process.healthy_since_ms <= from_ms for process in witnesses)
        return Blame.PLAYER if was_up else Blame.SITE

    def _was_crowded(self, from_ms: int, now_ms: int) -> bool:
        """Look for a queue at any process, since the proxy may have sent the player to any."""
        elsewhere = Process.objects.filter(crowded_ms__range=(from_ms, now_ms + DEAD_AFTER_MS))
        return self._crowded_ms >= from_ms or elsewhere.exists()

    def _is_well(self, now_ms: int) -> bool:
        # Another thread's beat may be a moment after `now_ms`; if more, the clock has gone back.
        is_beating = -BEAT_EVERY_MS <= now_ms - self._own.beat_ms <= STALLED_AFTER_MS
        return is_beating and self._failures == self._failures_told
