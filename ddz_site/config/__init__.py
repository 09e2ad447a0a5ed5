"""Turns the environment into Django settings."""
