"""Endings at the practice table."""
