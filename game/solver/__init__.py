"""Exact endings: two open hands, and whoever goes out first wins. No Django, clock or files."""
