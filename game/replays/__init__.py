"""A hand that is over, with all cards open: its replay, record and analysis."""
