"""Endgame puzzles (残局)."""
