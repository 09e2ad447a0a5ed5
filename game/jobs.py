"""All the work that each process repeats, besides the sweep of its own tables and sockets."""

from accounts.auth import expiry
from game.daily import days
from game.friends import invites, ties
from game.players import deletion
from game.ranked import seasons, standings
from game.realtime import socket_limits
from game.realtime.clock import as_datetime
from game.realtime.sweep import Job
from game.reports import filing as reports
from game.tables.play import outsiders
from game.tables.runtime import upkeep
from game.tables.state.changing import Tables
from game.tournaments.lifecycle import advancing, downtime


def tidy_accounts(tables: Tables) -> None:
    now = as_datetime(tables.now_ms())
    deletion.delete_idle_guests(now)
    expiry.clear_expired(now)
    ties.clear_old_requests(now)
    invites.clear_lapsed(now)
    reports.clear_old(now)


def keep_the_calendar(tables: Tables) -> None:
    now = as_datetime(tables.now_ms())
    days.close_past_days(now)
    seasons.end_if_due(now)


def work_out_pars(tables: Tables) -> None:
    standings.work_out_a_par()


def prepare_tomorrows_deals(tables: Tables) -> None:
    days.prepare_tomorrow(as_datetime(tables.now_ms()))


JOBS = (
    Job(advancing.advance_all, every_ms=500),
    Job(upkeep.bury_dead_processes, every_ms=1000),
    Job(outsiders.see_out, every_ms=1000),
    Job(downtime.release_all, every_ms=2000),
    Job(upkeep.review_waiting_tables, every_ms=5000),
    Job(advancing.open_missing, every_ms=10_000),
    Job(upkeep.clear_closed_tables, every_ms=30_000),
    Job(socket_limits.forget_dead_processes, every_ms=60_000),
    Job(keep_the_calendar, every_ms=20_000),
    Job(work_out_pars, every_ms=1000, is_slow=True),
    Job(prepare_tomorrows_deals, every_ms=1_800_000, is_slow=True),
    Job(tidy_accounts, every_ms=3_600_000),
    Job(upkeep.rewind_tables, every_ms=None),
    Job(advancing.rewind_all, every_ms=None),
)
