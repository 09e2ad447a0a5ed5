"""The arithmetic of a tournament. It is pure: no database, clock or global randomness."""
