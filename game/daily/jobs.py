from game.daily import days
from game.realtime.sweep import Job
from game.tables.jobs import HOURLY, dated

JOBS = (
    Job(dated(days.close_past_days), every_ms=20_000),
    Job(dated(days.prepare_tomorrow), every_ms=HOURLY // 2, is_slow=True),
)
