"""The buttons on a tournament's page: what each does, who may press it, and when it is offered."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.tables.runtime.process import tables
from game.tournaments.lifecycle import directing, entries
from game.tournaments.models import Entry

RUN, REMOVE = "tournaments.run_tournament", "tournaments.remove_entrant"
CANCEL = "tournaments.cancel_tournament"


class Order(NamedTuple):
    title: StrOrPromise
    permission: str
    is_offered: Callable[..., object]  # given the tournament, or the entry
    carry_out: Callable[..., bool]  # likewise; False if there was nothing to do
    asks_first: bool = False


def _is_in(entry: Entry) -> bool:
    is_out = entry.withdrawal or entry.removed_in or entry.place
    return entry.tournament.is_live and not is_out


def _may_check_in(entry: Entry) -> bool:
    is_due = entry.tournament.is_checking_in(tables.now())
    return is_due and _is_in(entry) and not entry.is_checked_in


FOR_TOURNAMENT = {
    "start": Order(
        _("Start now"),
        RUN,
        lambda it: it.is_open,
        lambda it: directing.start_now(tables, it.pk),
        asks_first=True,
    ),
    "pause": Order(
        pgettext_lazy("tournament", "Pause"),
        RUN,
        lambda it: it.is_live and not it.is_paused,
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
        lambda it: it.is_live,
        lambda it: directing.cancel(tables, it.pk),
        asks_first=True,
    ),
}
FOR_ENTRY = {
    "check-in": Order(
        _("Check in"),
        RUN,
        _may_check_in,
        lambda it: entries.check_in(it.tournament_id, it.player_id, tables.now()),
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
        lambda it: it.tournament.is_open and it.withdrawal == Entry.Withdrawal.REMOVED,
        lambda it: directing.readmit(it.tournament_id, it.pk),
    ),
}
