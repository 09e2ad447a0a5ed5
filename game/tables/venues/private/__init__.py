"""A private table: made by a player, joined by invitation, and played for a score."""
