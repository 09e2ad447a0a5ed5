"""How far this process is behind with its work, and what follows from that."""

import logging

from game.realtime.heartbeat import Heartbeat

logger = logging.getLogger(__name__)

WEIGH_EVERY_MS = 250
OUTAGE_AFTER_S = 2  # by then a page has given up on its socket
BEHIND_ABOVE_S = 0.03
FULL_ABOVE_S, FREE_BELOW_S = 0.3, 0.1
MEMORY = 0.92  # of the mean delay, from one weighing to the next: about three seconds


class Strain:
    def __init__(self, heartbeat: Heartbeat) -> None:
        self.is_short_of_connections = self.is_out_of_connections = False  # set by `ddz serve`
        self.is_behind = False  # just now, if only a little: what can wait should
        self._heartbeat = heartbeat
        self._is_slow = False
        self._mean_delay_s = 0.0

    @property
    def is_full(self) -> bool:
        """Say whether newcomers must be turned away, so that running hands can go on."""
        return self._is_slow or self.is_short_of_connections

    def weigh(self, now_ms: int, *, move_delay_s: float, queue_delay_s: float) -> None:
        """Take in the delays. A late move hurts everybody; a queue, only the unconnected."""
        self.is_behind = move_delay_s > BEHIND_ABOVE_S
        if move_delay_s > OUTAGE_AFTER_S:
            self._heartbeat.note_failure()
        if queue_delay_s > OUTAGE_AFTER_S or self.is_out_of_connections:
            self._heartbeat.note_crowd(now_ms)
        # Capped, so that one long pause does not close the site.
        self._mean_delay_s += (min(move_delay_s, 1) - self._mean_delay_s) * (1 - MEMORY)
        is_slow = self._mean_delay_s > (FREE_BELOW_S if self._is_slow else FULL_ABOVE_S)
        if is_slow and not self._is_slow:
            logger.warning("this process cannot keep up with its tables, and turns newcomers away")
        elif self._is_slow and not is_slow:
            logger.info("this process has caught up, and admits newcomers again")
        self._is_slow = is_slow
