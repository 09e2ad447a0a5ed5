"""Codes that people read off one screen and type into another."""

import unicodedata


def plain(typed: str) -> str:
    """The same whatever the case, the width and the separators."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
