"""The lists by which shared code reaches each subject. Nothing else names them all."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.utils.module_loading import import_string

from accounts.auth import deletion, expiry
from game import audit
from game.friends import ties
from game.hands import venues
from game.realtime import rounds
from game.realtime.sweep import Job
from game.tables.jobs import HOURLY, dated
from game.tables.play import talk

VENUES = (
    "game.rooms.venue.RoomVenue",
    "game.private.venue.PrivateVenue",
    "game.tournaments.venue.EventVenue",
    "game.ranked.venue.RankedVenue",
    "game.daily.venue.DailyVenue",
    "game.programs.venue.ProgramVenue",
    "game.programs.venue.RatedVenue",
)
TOPICS = (  # which share one round
    "game.pages.topics.lobby.TOPICS",
    "game.tables.topics.TOPICS",
    "game.friends.topics.TOPICS",
    "game.programs.topics.TOPICS",
    "game.tournaments.topics.pages.TOPICS",
)
OTHER_ROUNDS = (
    "game.tournaments.topics.calls.ROUND",
    "game.pages.topics.friend_calls.ROUND",
    "game.pages.topics.notices.ROUND",
)
SUBJECTS_JOBS = (
    "game.tables.jobs.JOBS",
    "game.ranked.jobs.JOBS",
    "game.daily.jobs.JOBS",
    "game.tournaments.jobs.JOBS",
    "game.friends.jobs.JOBS",
    "game.reports.jobs.JOBS",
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
    "game.programs.audit.checks",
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


def _load(paths: Iterable[str]) -> list[Any]:
    return [import_string(path) for path in paths]


JOBS = (
    Job(dated(deletion.delete_idle_guests), HOURLY),
    Job(dated(expiry.clear_expired), HOURLY),
    *chain.from_iterable(_load(SUBJECTS_JOBS)),
)


def install() -> None:
    """Hand the lists to the code that goes through them. The server is given the jobs itself."""
    venues.VENUES.update((venue.slug, venue()) for venue in _load(VENUES))
    topics = {name: topic for named in _load(TOPICS) for name, topic in named.items()}
    rounds.ROUNDS[:] = [*_load(OTHER_ROUNDS), rounds.Round(topics, every_s=1, batch=50, rest=3)]
    audit.AUDITS[:] = _load(AUDITS)
    deletion.ERASERS[:] = _load(ERASERS)
    talk.DEAF_TO[:] = [ties.cut_off_from]
