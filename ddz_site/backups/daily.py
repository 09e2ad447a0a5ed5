"""Backs a SQLite site up once a day while it is served, on a thread that no move needs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from gettext import gettext as _
from threading import Event, Thread
from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from ddz_site.backups import kept

logger = logging.getLogger(__name__)

LOOK_EVERY_S = 60
TRY_AGAIN_AFTER = timedelta(hours=1)


class Failure(NamedTuple):
    at: datetime
    fault: ImproperlyConfigured


class Keeper:
    """Takes the daily backup, and remembers a failure in memory: a full disk would take no note.

    Nothing is lost by that: every process tries for itself, and so does each new start.
    """

    def __init__(self) -> None:
        self._failure: Failure | None = None
        self._stopping = Event()

    def failure(self, now: datetime) -> Failure | None:
        """Return the last failure, unless some process has taken a backup since."""
        failure, backups = self._failure, kept.dailies(now)
        return None if failure and backups and backups[-1].taken_at > failure.at else failure

    def back_up_if_due(self, now: datetime) -> None:
        has_just_failed = self._failure and abs(now - self._failure.at) < TRY_AGAIN_AFTER
        if not has_just_failed and not kept.has_todays(now):
            self.back_up(now)

    def back_up(self, now: datetime, *, even_if_taken: bool = False) -> bool:
        try:
            kept.add_daily(now, self._stopping, even_if_taken=even_if_taken)
        except ImproperlyConfigured as fault:
            if not self._stopping.is_set():
                logger.error(_("The backup failed: %(reason)s"), {"reason": fault})
            self._failure = Failure(now, fault)
        else:
            self._failure = None
        return self._failure is None

    @contextmanager
    def at_work(self) -> Iterator[None]:
        thread = Thread(target=self._work, name="backups")
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def _work(self) -> None:
        while connection.vendor == "sqlite" and not self._stopping.is_set():
            try:
                self.back_up_if_due(timezone.now())
            except Exception:
                logger.exception("the daily backup failed")
            self._stopping.wait(LOOK_EVERY_S)


keeper = Keeper()
