"""Stored hands, the careers that they add up to, and their replays and pictures."""
