from game.friends import invites, ties
from game.realtime.sweep import Job
from game.tables.jobs import HOURLY, dated

JOBS = (Job(dated(ties.clear_old_requests), HOURLY), Job(dated(invites.clear_lapsed), HOURLY))
