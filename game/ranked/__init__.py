"""Ranked play: par, the rating, ranks and seasons, and the venue of its tables."""
