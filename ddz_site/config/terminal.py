"""What differs between terminals: their language, how they quote, and what they can draw."""

import ctypes
import io
import locale
import os
import shlex
import sys
from typing import TextIO

from django.core.management.color import supports_color

_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # all that gettext reads
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def adopt_windows_language() -> None:
    """Set LANGUAGE on Windows, which sets none of the variables that name a language elsewhere."""
    if sys.platform == "win32" and not any(map(os.environ.get, _LANGUAGE_VARIABLES)):
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        os.environ["LANGUAGE"] = locale.windows_locale.get(number, "en")


def command_line(words: list[str]) -> str:
    """Quote a command as it is typed into this system's shells."""
    return (
        " ".join(map(_quote_for_windows, words)) if sys.platform == "win32" else shlex.join(words)
    )


def _quote_for_windows(path: str) -> str:
    """Quote only the folders, since PowerShell takes a line that begins with a quote for a text."""
    needs_quotes = set(" &'(),;").intersection
    return "\\".join(f'"{part}"' if needs_quotes(part) else part for part in path.split("\\"))


def qr_code(url: str, terminal: TextIO) -> list[str]:
    """Draw a code's lines; none for a log, or for a terminal that has no block characters."""
    if not terminal.isatty():
        return []
    import segno  # the settings import this module, and most commands draw nothing

    picture = io.StringIO()
    segno.make(url, micro=False).terminal(picture, compact=True, border=2)
    try:
        picture.getvalue().encode(terminal.encoding)
    except UnicodeEncodeError:
        return []
    lines = picture.getvalue().splitlines()
    # The blocks are the light squares, so on a light theme the code would be a negative.
    return [f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in lines] if supports_color() else lines
