"""The buttons on a tournament's page: what each does, who may press it, and when it is offered."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.realtime.clock import as_datetime
from game.tables.runtime.process import tables
from game.tournaments.lifecycle import directing, entries
from game.tournaments.models import Entry, Tournament

RUN, REMOVE = "tournaments.run_tournament", "tournaments.remove_entrant"
CANCEL = "tournaments.cancel_tournament"


class Order(NamedTuple):
    title: StrOrPromise
    permission: str
    is_offered: Callable[..., object]  # given the tournament, or the entry
    carry_out: Callable[..., bool]  # likewise; False if there was nothing to do
    asks_first: bool = False


def now() -> datetime:
    return as_datetime(tables.now_ms())


def _is_open(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.OPEN


def _is_in(entry: Entry) -> bool:
    is_out = entry.withdrawal or entry.removed_in or entry.place
    return entry.tournament.status in Tournament.LIVE and not is_out


FOR_TOURNAMENT = {
    "start": Order(
        _("Start now"), RUN, _is_open, lambda it: directing.start_now(tables, it.pk), True
    ),
    "pause": Order(
        pgettext_lazy("tournament", "Pause"),
        RUN,
        lambda it: it.status in Tournament.LIVE and not it.is_paused,
        lambda it: directing.pause(it.pk),
    ),
    "resume": Order(
        pgettext_lazy("tournament", "Resume"),
        RUN,
        lambda it: it.is_paused,
        lambda it: directing.resume(tables, it.pk),
    ),
    "call-off": Order(
        _("Call off"),
        CANCEL,
        lambda it: it.status in Tournament.LIVE,
        lambda it: directing.cancel(tables, it.pk),
        asks_first=True,
    ),
}
FOR_ENTRY = {
    "check-in": Order(
        _("Check in"),
        RUN,
        lambda it: _is_in(it) and not it.is_checked_in and it.tournament.is_checking_in(now()),
        lambda it: entries.check_in(it.tournament_id, it.player_id, now()),
    ),
    "remove": Order(
        pgettext_lazy("entrant", "Remove"),
        REMOVE,
        _is_in,
        lambda it: directing.remove(tables, it.tournament_id, it.pk),
        asks_first=True,
    ),
    "readmit": Order(
        _("Allow to sign up again"),
        REMOVE,
        lambda it: _is_open(it.tournament) and it.withdrawal == Entry.Withdrawal.REMOVED,
        lambda it: directing.readmit(it.tournament_id, it.pk),
    ),
}
