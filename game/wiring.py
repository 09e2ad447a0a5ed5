"""The lists by which shared code reaches each subject. Nothing else names them all."""

from django.utils.module_loading import import_string

import accounts.auth.deletion
import accounts.auth.expiry
import game.audit
import game.daily.jobs
import game.daily.venue
import game.friends.jobs
import game.friends.ties
import game.friends.topics
import game.hands.venues
import game.pages.topics.friend_calls
import game.pages.topics.lobby
import game.pages.topics.notices
import game.private.venue
import game.ranked.jobs
import game.ranked.venue
import game.realtime.rounds
import game.reports.jobs
import game.rooms.venue
import game.tables.jobs
import game.tables.play.talk
import game.tables.topics
import game.tournaments.jobs
import game.tournaments.topics.calls
import game.tournaments.topics.pages
import game.tournaments.venue
from game.realtime.rounds import Round
from game.realtime.sweep import Job
from game.realtime.topics import Topic
from game.tables.jobs import HOURLY, dated

VENUES = (
    game.rooms.venue.RoomVenue(),
    game.private.venue.PrivateVenue(),
    game.tournaments.venue.EventVenue(),
    game.ranked.venue.RankedVenue(),
    game.daily.venue.DailyVenue(),
)

TOPICS: dict[str, Topic] = {
    **game.pages.topics.lobby.TOPICS,
    **game.tables.topics.TOPICS,
    **game.friends.topics.TOPICS,
    **game.tournaments.topics.pages.TOPICS,
}
ROUNDS = (
    game.tournaments.topics.calls.ROUND,
    game.pages.topics.friend_calls.ROUND,
    game.pages.topics.notices.ROUND,
    Round(TOPICS, every_s=1, batch=50, rest=3),
)

JOBS = (
    Job(dated(accounts.auth.deletion.delete_idle_guests), HOURLY),
    Job(dated(accounts.auth.expiry.clear_expired), HOURLY),
    *game.tables.jobs.JOBS,
    *game.ranked.jobs.JOBS,
    *game.daily.jobs.JOBS,
    *game.tournaments.jobs.JOBS,
    *game.friends.jobs.JOBS,
    *game.reports.jobs.JOBS,
)

AUDITS = (
    "game.audit.accounts.checks",
    "game.hands.audit.checks",
    "game.tables.audit.checks",
    "game.private.audit.checks",
    "game.ranked.audit.checks",
    "game.daily.audit.checks",
    "game.tournaments.audit.checks",
    "game.study.audit.checks",
    "game.study.puzzles.audit.checks",
    "game.friends.audit.checks",
    "game.reports.audit.checks",
)

ERASERS = (
    "accounts.club.erasing.ERASER",
    "game.hands.erasing.ERASER",
    "game.tables.erasing.ERASER",
    "game.private.erasing.ERASER",
    "game.ranked.erasing.ERASER",
    "game.tournaments.erasing.ERASER",
    "game.study.erasing.ERASER",
    "game.study.puzzles.erasing.ERASER",
    "game.friends.erasing.ERASER",
    "game.reports.erasing.ERASER",
)


def install() -> None:
    """Hand the lists to the code that goes through them. The server is given the jobs itself."""
    game.hands.venues.VENUES.update((venue.slug, venue) for venue in VENUES)
    game.realtime.rounds.ROUNDS[:] = ROUNDS
    game.audit.AUDITS[:] = map(import_string, AUDITS)
    accounts.auth.deletion.ERASERS[:] = map(import_string, ERASERS)
    game.tables.play.talk.DEAF_TO[:] = [game.friends.ties.cut_off_from]
