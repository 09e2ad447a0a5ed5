from game.realtime.sweep import Job
from game.reports import filing
from game.tables.jobs import HOURLY, dated

JOBS = (Job(dated(filing.clear_old), HOURLY),)
