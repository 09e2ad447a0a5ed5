"""Windows is stood in for: none of this has been run on it."""

import io
import os
import re
from gettext import gettext
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
import segno

from ddz_site.config import terminal
from ddz_site.management.commands import serve

SIMPLIFIED_CHINESE, BRITISH_ENGLISH = 0x0804, 0x0809


class Screen(io.TextIOWrapper):
    def __init__(self, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding)

    def isatty(self):
        return True


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(terminal.ctypes, "windll", Mock(), raising=False)
    return terminal.ctypes.windll.kernel32


@pytest.mark.parametrize(
    ("language", "environment", "name"),
    [
        (SIMPLIFIED_CHINESE, {}, "斗地主"),
        (BRITISH_ENGLISH, {}, "Dou Dizhu"),
        (0, {}, "Dou Dizhu"),
        (SIMPLIFIED_CHINESE, {"LANG": "en_GB.UTF-8"}, "Dou Dizhu"),
    ],
)
def test_windows_speaks_its_own_language_unless_told(windows, language, environment, name):
    windows.GetUserDefaultUILanguage.return_value = language
    with patch.dict(os.environ, environment, clear=True):
        terminal.adopt_windows_language()
        assert gettext("Dou Dizhu") == name


@pytest.mark.parametrize(
    ("program", "typed"),
    [
        (r"C:\ddz\.venv\Scripts\ddz", r"C:\ddz\.venv\Scripts\ddz"),
        (r"C:\Users\Li Ming\ddz (1)\ddz.exe", r'C:\Users\"Li Ming"\"ddz (1)"\ddz.exe'),
    ],
)
def test_a_hint_is_quoted_for_windows(windows, program, typed):
    assert terminal.command_line([program]) == typed


def test_the_greeting_draws_the_phones_address_as_a_qr_code(monkeypatch):
    monkeypatch.setattr("sys.stdout", Screen())
    rows = []
    for line in serve._where("192.168.1.20", 8000)[2:]:
        blocks = re.fullmatch("\x1b\\[97;40m(.+)\x1b\\[0m", line)[1]
        rows += [[block not in lit for block in blocks] for lit in ("█▀", "█▄")]
    code = segno.make("http://192.168.1.20:8000/", micro=False)
    assert rows[:-1] == [list(map(bool, row)) for row in code.matrix_iter(border=2)]


@pytest.mark.parametrize("output", [io.StringIO(), Screen("cp1252")], ids=["log", "no blocks"])
def test_no_qr_code_is_drawn_where_it_cannot_be_read(output):
    assert terminal.qr_code("http://192.168.1.20:8000/", output) == []
