"""Endgame puzzles (残局), and the page of the solver."""
