"""Frees the seats of those who may no longer come."""

from functools import partial

from accounts.club import door
from accounts.club.models import SiteSettings
from game.tables.models import Claim
from game.tables.play import absence
from game.tables.state.changing import Tables


def see_out(tables: Tables) -> None:
    """Unseat them as after a ban: it is no escape, and auto-play finishes a running hand."""
    site = SiteSettings.current()
    if site.is_closed:
        seats = dict(Claim.objects.exclude(table=None).values_list("pk", "table"))
        out = door.outsiders(seats, site)
        tables.change_each(
            (table_id, partial(absence.leave, player_id=player_id, is_banned=True))
            for player_id, table_id in seats.items()
            if player_id in out
        )
