"""Plays bots, ours or anyone's, against each other or on a site."""
