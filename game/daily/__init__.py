"""The day's deals: choosing them, the venue of their tables, and scoring the field."""
