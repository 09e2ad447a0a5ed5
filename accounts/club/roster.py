"""Reads a list of players as people write one: typed, a chat's 接龙, or a spreadsheet's rows.

It says what it took each line for. A line that could be read in two ways names nobody.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import nicknames
from accounts.models import Player

# Of a column of nicknames, the surest first. A sheet often has real names too.
HEADINGS = (
    "昵称",
    "nickname",
    "nicknames",
    "玩家",
    "player",
    "players",
    "名字",
    "姓名",
    "name",
    "names",
)
MOST_TITLE_ROWS = 5
LONGEST_NAME = 64  # characters, with room for emoji of several parts

_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_CIRCLED = re.compile("^ *([①-⒛❶-❿])")
_ORDINAL = re.compile(r"\(?(\d{1,4})(?:[.):、,;\t ]|\ufe0f?\u20e3)\s*")
_BULLET = re.compile(r"[-*•·]\s*")
_TITLE = re.compile(r"#\D.*|.*(:|名单|接龙)")
_DATE = re.compile(r"\d+\.\d")
_NUMBER = re.compile(r"#([0-9]{1,18})")
_BETWEEN_NAMES = re.compile(r"(?:[,;、\t]| (?=@))(?![^()]{0,40}\))")  # but not within brackets
_GAP = re.compile(r"[\s,;、:()\[\]【】+/~!。.—-]+")
_WITHIN_A_NAME = re.compile(r"[^\W\u2e80-\u9fff][ .—-]+[^\W\u2e80-\u9fff]")  # as in Li Ming


class Line(NamedTuple):
    text: str
    players: tuple[Player, ...] = ()
    left_out: str = ""  # a remark, or all of a heading
    fault: str = ""


def read(text: str) -> list[Line]:
    """Read every line, in a few queries: each pass notes the names that it lacked."""
    rows = [row for row in map(_tidy, text.splitlines()) if row.strip(' \t,;、"')]
    directory = _Directory()
    while True:
        lines = _Reader(directory, rows).lines()
        if not directory.fetch_missing():
            return lines


def one(name: str) -> Player:
    """Find the player of just this nickname or #number, or raises ValidationError."""
    directory = _Directory()
    directory.find(name)
    directory.fetch_missing()
    if player := directory.find(name):
        return player
    raise ValidationError(_("No such player: %(names)s"), params={"names": name})


def players_in(lines: Iterable[Line]) -> list[Player]:
    return _distinct(player for line in lines for player in line.players)


def write(players: Iterable[Player]) -> str:
    """Make a list that `read` takes for just these players."""
    players = list(players)
    lines = read("\n".join(player.nickname for player in players))
    is_clear = {line.players[0] for line in lines if len(line.players) == 1 and not line.left_out}
    return "\n".join(each.nickname if each in is_clear else f"#{each.pk}" for each in players)


class _Directory:
    def __init__(self) -> None:
        self._known: dict[str | int, Player | None] = {}
        self._missing: set[str | int] = set()

    def find(self, name: str) -> Player | None:
        """Give the player of this nickname or #number, if that has been fetched."""
        key = nicknames.key_of(name)
        wanted = int(number[1]) if (number := _NUMBER.fullmatch(key)) else key
        if wanted not in self._known:
            self._missing.add(wanted)
        return self._known.get(wanted)

    def fetch_missing(self) -> bool:
        missing, self._missing = self._missing, set()
        players = Player.objects.people().filter(deleted_at=None)
        names = [each for each in missing if isinstance(each, str)]
        self._known |= dict.fromkeys(missing)
        self._known |= players.in_bulk(names, field_name="nickname_key")
        self._known |= players.in_bulk(missing.difference(names))
        return bool(missing)


class _Reader:
    def __init__(self, directory: _Directory, rows: list[str]) -> None:
        self.find, self.rows = directory.find, rows
        self.numbered = [
            index
            for index, row in enumerate(rows)
            if _ORDINAL.match(row.strip()) and not self.find(row) and not _DATE.match(row)
        ]
        self.is_sheet = sum("\t" in row.strip() for row in rows) > 1

    def lines(self) -> list[Line]:
        for index, row in enumerate(self.rows[:MOST_TITLE_ROWS]):
            if column := self._column_of_names(row):
                above = [self._aside(each) for each in self.rows[:index]]
                below = [self._row(each, *column) for each in self.rows[index + 1 :]]
                return [*above, Line(row, left_out=row), *below]
        return [self._line(index, row.strip()) for index, row in enumerate(self.rows)]

    def _column_of_names(self, row: str) -> tuple[str, int] | None:
        """Give a sheet's separator and the column, if this row is its heading."""
        for separator in "\t,;":
            cells = [nicknames.key_of(cell) for cell in _cells(row, separator)]
            named = [cells.index(heading) for heading in HEADINGS if heading in cells]
            if named and len(cells) > 1 and None in list(map(self.find, cells)):
                return separator, named[0]
        return None

    def _row(self, row: str, separator: str, column: int) -> Line:
        cells = _cells(row, separator)
        if column >= len(cells) or not cells[column]:
            return Line(row, left_out=row)
        return self._name_and_remark(cells[column])._replace(text=row)

    def _line(self, index: int, text: str) -> Line:
        if index == 0 and nicknames.key_of(text) in HEADINGS:
            namesake = self.find(text)
            return _doubtful(text, [namesake]) if namesake else Line(text, left_out=text)
        first, last = (
            (self.numbered[0], self.numbered[-1]) if self.numbered else (0, len(self.rows))
        )
        is_title = index < MOST_TITLE_ROWS and _TITLE.fullmatch(text)
        if is_title or index < first or (index > last and not _ORDINAL.match(text)):
            return self._aside(text)
        return self._entry(text)

    def _aside(self, text: str) -> Line:
        """Read a line above or below the list itself, which counts only if it is just names."""
        line = self._entry(text)
        return Line(text, left_out=text) if line.left_out or not line.players else line

    def _entry(self, text: str) -> Line:
        ordinal = _ORDINAL.match(text)
        mark = ordinal or _BULLET.match(text)
        bare = text[mark.end() :] if mark else text
        pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(bare) if piece.strip()]
        each = [self._named(piece) for piece in pieces]
        several = [found[0] for found in each if len(found) == 1]
        is_several = len(several) == len(pieces) > 1
        is_lone_number = ordinal and len(self.numbered) < 2 and not self.find(text)
        if ordinal and is_lone_number and (namesake := self.find(ordinal[1])):
            return _doubtful(text, [namesake, *several])
        if whole := _distinct([*self._named(text), *self._named(bare)]):
            rivals = [*whole, *several] if is_several else whole
            return _doubtful(text, rivals) if len(rivals) > 1 else Line(text, (whole[0],))
        if not pieces:
            return Line(text, left_out=text)
        # After a number, or in a sheet, a comma or a tab may start a remark instead.
        is_listing = is_several and not any(piece.isdecimal() for piece in pieces)
        if (self.is_sheet and "\t" in text) or (ordinal and not is_listing and "、" not in bare):
            return self._name_and_remark(bare)._replace(text=text)
        return _joined(text, [self._name_and_remark(piece) for piece in pieces])

    def _name_and_remark(self, text: str) -> Line:
        for name, remark in _cuts(text):
            if found := self._named(name):
                words = [remark, *_GAP.split(remark), *_BETWEEN_NAMES.split(remark)]
                others = [] if remark.startswith(("(", "[", "【")) else map(self._named, words)
                found = _distinct([*found, *(each for named in others for each in named)])
                return _doubtful(text, found) if found[1:] else Line(text, (found[0],), remark)
        return Line(text, fault=_("No such player: %(names)s") % {"names": text})

    def _named(self, text: str) -> list[Player]:
        """Find whom it names, with or without a chat's @ and a spreadsheet's quotes."""
        unquoted = text.strip().strip('"').removeprefix("'")
        spellings = dict.fromkeys([text, unquoted, unquoted.removeprefix("@")])
        return _distinct(filter(None, map(self.find, spellings)))


def _tidy(row: str) -> str:
    row = _CIRCLED.sub(lambda it: f"{unicodedata.numeric(it[1]):.0f}. ", _UNSEEN.sub("", row))
    return "\t".join(map(nicknames.normalise, row.split("\t")))


def _cells(row: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([row], delimiter=separator))]


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Give each way to take it as a name and a remark, the longest name first."""
    yield text, ""
    for gap in reversed(list(_GAP.finditer(text, 1, LONGEST_NAME))):
        if not _WITHIN_A_NAME.match(text, gap.start() - 1):
            yield text[: gap.start()], text[gap.start() :].strip(" \t,;:")


def _distinct(players: Iterable[Player]) -> list[Player]:
    return list(dict.fromkeys(players))


def _joined(text: str, parts: list[Line]) -> Line:
    if faults := [part.fault for part in parts if part.fault]:
        return Line(text, fault=" · ".join(faults))
    remarks = " ".join(part.left_out for part in parts if part.left_out)
    return Line(text, tuple(players_in(parts)), remarks)


def _doubtful(text: str, players: list[Player]) -> Line:
    words = _(
        "This can be read in more than one way. "
        "Put each player on a line of their own, or write the number: %(players)s"
    )
    names = ", ".join(f"#{each.pk} ({each.nickname})" for each in _distinct(players))
    return Line(text, fault=words % {"players": names})
