"""The day's deals: choosing them, and scoring the field. Their tables are a venue."""
