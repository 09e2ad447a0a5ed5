"""Events that are entered by code, or only by chosen members."""

import secrets

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.codes import plain
from accounts.refusals import Refusal
from game.tournaments.models import Entry, Event, Tournament

CODE_DIGITS = 6


def new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def demand_code(event: Event, typed: str) -> None:
    if event.admission != Event.Admission.CODE:
        return
    if not plain(typed):
        raise Refusal(_("This tournament needs an entry code. Ask the organiser for it."))
    if not constant_time_compare(plain(typed), plain(event.code)):
        raise Refusal(_("That is not this tournament's entry code."))


def members_of(event: Event) -> frozenset[int] | None:
    """None if it is not kept for members."""
    is_kept = event.admission == Event.Admission.MEMBERS
    return frozenset(event.members.values_list("pk", flat=True)) if is_kept else None


def barrier(player_id: int | None, members: frozenset[int] | None, *, was_removed: bool) -> str:
    if was_removed:
        return _("The organiser has removed you from this tournament.")
    if members is not None and player_id not in members:
        return _("This tournament is for chosen members. If you are one, log in.")
    return ""


def demand(tournament: Tournament, player_id: int, code: str) -> None:
    removals = tournament.entries.filter(player=player_id, withdrawal=Entry.Withdrawal.REMOVED)
    if why := barrier(player_id, members_of(tournament.event), was_removed=removals.exists()):
        raise Refusal(why)
    demand_code(tournament.event, code)
