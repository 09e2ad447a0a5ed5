def run_jobs(jobs, tables, *, slow=False):
    """Runs the quick ones of these periodic jobs once, or the slow ones."""
    for job in jobs:
        if job.is_slow == slow:
            job.run(tables)
