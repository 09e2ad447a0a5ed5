"""Makes the shipped puzzles from a seed. Only `ddz puzzles` runs this."""
