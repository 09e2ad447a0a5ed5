"""Friendships, blocks, and the invites that friends send each other."""
