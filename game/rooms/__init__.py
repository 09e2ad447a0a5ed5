"""Coin rooms: the venue at which strangers play for coins."""
