from game.ranked import seasons, standings
from game.realtime.sweep import Job
from game.tables.jobs import dated

JOBS = (
    Job(dated(seasons.end_if_due), every_ms=20_000),
    Job(dated(lambda now: standings.work_out_a_par()), every_ms=1000, is_slow=True),
)
