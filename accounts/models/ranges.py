"""Limits for operators' figures. Every such field needs one: SQLite takes 2⁶³ in any column."""

from django.core.validators import MaxValueValidator

MOST_SMALL = 32_767  # what a small integer column holds on PostgreSQL
SMALL = MaxValueValidator(MOST_SMALL)
