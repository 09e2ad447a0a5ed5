from datetime import date, timedelta

import pytest

from accounts.progress.streaks import days_running

TODAY = date(2028, 3, 1)


@pytest.mark.parametrize(
    ("days_ago", "run"),
    [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0), ([-1, 0], 1)],
)
def test_a_run_of_days_ends_today_or_yesterday(days_ago, run):
    assert days_running({TODAY - timedelta(days=ago) for ago in days_ago}, TODAY) == run
