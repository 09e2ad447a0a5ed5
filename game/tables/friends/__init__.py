"""Private tables: made by a player, joined by invitation, played for a score."""
