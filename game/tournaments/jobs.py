from contextlib import suppress
from datetime import datetime

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.refusals import Refusal
from game.realtime.sweep import Job
from game.tables.jobs import dated
from game.tournaments.lifecycle import advancing, entries, timetable
from game.tournaments.models import Entry, Tournament


def refund_outsiders(now: datetime) -> None:
    """Withdraw the sign-ups of those who may no longer come."""
    site = SiteSettings.current()
    if not site.is_closed:
        return
    signed_up = Entry.objects.filter(tournament__status=Tournament.Status.OPEN, withdrawal="")
    sign_ups = list(signed_up.values_list("player", "tournament"))
    out = door.outsiders({player_id for player_id, _ in sign_ups}, site)
    for player_id, tournament_id in sign_ups:
        if player_id in out:
            with suppress(Refusal):  # it has just started
                entries.withdraw(tournament_id, player_id, now)


JOBS = (
    Job(advancing.advance_all, every_ms=500),
    Job(dated(refund_outsiders), every_ms=1000),
    Job(dated(advancing.release_all), every_ms=2000),
    Job(dated(timetable.open_missing), every_ms=10_000),
    Job(dated(advancing.rewind_all), every_ms=None),
)
