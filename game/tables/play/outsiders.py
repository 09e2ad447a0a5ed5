"""Frees the seats and the fees of those who may no longer come."""

from contextlib import suppress
from functools import partial

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.refusals import Refusal
from game.realtime.clock import as_datetime
from game.tables.models import Claim
from game.tables.play import absence
from game.tables.state.changing import Tables
from game.tournaments.lifecycle import entries
from game.tournaments.models import Entry, Tournament


def see_out(tables: Tables) -> None:
    """As after a ban, it is no escape, and auto-play finishes a running hand."""
    site = SiteSettings.current()
    if not site.is_closed:
        return
    seats = dict(Claim.objects.exclude(table=None).values_list("pk", "table"))
    signed_up = Entry.objects.filter(tournament__status=Tournament.Status.OPEN, withdrawal="")
    sign_ups = list(signed_up.values_list("player", "tournament"))
    out = door.outsiders({*seats, *(player_id for player_id, _ in sign_ups)}, site)
    tables.change_each(
        (table_id, partial(absence.leave, player_id=player_id, is_banned=True))
        for player_id, table_id in seats.items()
        if player_id in out
    )
    for player_id, tournament_id in sign_ups:
        if player_id in out:
            with suppress(Refusal):  # it has just started
                entries.withdraw(tournament_id, player_id, as_datetime(tables.now_ms()))
