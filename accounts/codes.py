"""Codes that people read off one screen and type into another."""

import unicodedata


def plain(typed: str) -> str:
    """Reduce a typed code to its capital letters and digits, in their ordinary width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
