"""Ways to get better: lessons, the review of a hand, and puzzles."""
