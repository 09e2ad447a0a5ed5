"""What `ddz` prints, in the terminal's language. It works before Django has its settings."""

import os
from functools import cache
from pathlib import Path

import polib

_CATALOGUE = Path(__file__).parent / "locale" / "zh_Hans" / "hosting.po"


def gettext(english: str) -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return _chinese().get(english, english) if locale.startswith("zh") else english


@cache
def _chinese() -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(_CATALOGUE))}
