"""Who sits where, and who is connected."""
