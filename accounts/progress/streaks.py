from collections.abc import Container
from datetime import date, timedelta


def days_running(days: Container[date | None], today: date) -> int:
    """Count the days in a row that end today, or yesterday: today is not lost until it is over."""
    day = last = today if today in days else today - timedelta(days=1)
    while day in days:
        day -= timedelta(days=1)
    return (last - day).days
