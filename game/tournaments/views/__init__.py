"""Tournaments' pages, and what they show on other pages."""
