"""Ways to get better, at a table where nothing counts."""
