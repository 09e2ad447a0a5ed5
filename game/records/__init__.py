"""A hand as JSON, and the referee that replays it. docs/records.md gives the format."""
