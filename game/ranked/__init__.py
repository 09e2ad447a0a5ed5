"""Ranked play: par, the rating, ranks and seasons. Its tables are a venue of game.tables."""
