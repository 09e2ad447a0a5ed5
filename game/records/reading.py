"""Finds each record in a file as soon as it is whole, and the next one after a broken one."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from game.records.text import Piece, pieces_of

MOST_BYTES = 2**20
MOST_DEPTH = 32
MOST_DIGITS = 100

_MARKS = re.compile(r'[{}\[\]"\\\n]')
_SEPARATORS = re.compile(r"[\s,\ufeff]*")
_STRAY_ITEM = re.compile(r'"(?:[^"\\]|\\.)*+"|.[^,\]{]*', re.DOTALL)
_LIST_OF_RECORDS = re.compile(r"\[\s*(\{|$)")
_STARTS_RECORD = re.compile(r'\{.*"hands"\s*:')
_INSIDE_RECORD = re.compile(r"""["'}\],]|\{\s*"(seat|do|mode)"\s*:""")
_KEY = re.compile(r'"\w+"\s*:')


class Entry(NamedTuple):
    """The JSON value that starts on a line, or the `fault` that keeps it from being read."""

    line: int
    value: Any = None
    fault: str | None = None


def entries_of(chunks: Iterable[bytes]) -> Iterator[Entry]:
    """Always at least one. Memory holds one record at most."""
    is_empty = True
    for entry in _Splitter(pieces_of(chunks)).entries():
        is_empty = False
        yield entry
    if is_empty:
        yield Entry(1, fault="the file holds no record")


class _Brackets:
    """Follows the nesting of one value from piece to piece."""

    def __init__(self) -> None:
        self.depth = self.deepest = 0
        self.in_string = self.has_broken_string = False
        self._escaped_at = -1

    def find_end(self, text: str) -> int | None:
        for found in _MARKS.finditer(text):
            mark = found[0]
            if mark == "\n":
                self.has_broken_string |= self.in_string
                self.in_string = False
            elif found.start() == self._escaped_at:
                continue
            elif mark == "\\":
                self._escaped_at = found.end()
            elif mark == '"':
                self.in_string = not self.in_string
            elif not self.in_string:
                self.depth += 1 if mark in "{[" else -1
                self.deepest = max(self.deepest, self.depth)
                if not self.depth:
                    return found.end()
        self._escaped_at -= len(text)
        return None


class _Splitter:
    def __init__(self, pieces: Iterator[Piece]) -> None:
        self._pieces = pieces
        self._put_back: list[Piece] = []
        self._in_array = self._is_damaged = False

    def __iter__(self) -> "_Splitter":
        return self

    def __next__(self) -> Piece:
        return self._put_back.pop() if self._put_back else next(self._pieces)

    def entries(self) -> Iterator[Entry]:
        is_first = True
        for piece in self:
            piece = _without_separators(piece)
            if not piece.text:
                continue
            mark = piece.text[0]
            if mark == "[" and self._opens_array(piece, is_first):
                self._in_array = True
                self._put_back.append(piece.after(1))
            elif mark == "]" and self._in_array:
                self._in_array = False
                self._put_back.append(piece.after(1))
            elif mark in "{[":
                yield from self._bracketed(piece)
            else:
                yield from self._stray(piece)
            is_first = False
        if self._in_array and not self._is_damaged:
            yield Entry(piece.line, fault="the file ends before its array is closed")

    def _opens_array(self, piece: Piece, is_first: bool) -> bool:
        return not self._in_array and (is_first or bool(_LIST_OF_RECORDS.match(piece.text)))

    def _bracketed(self, first: Piece) -> Iterator[Entry]:
        self._put_back.append(first)
        brackets, size, fault = _Brackets(), 0, None
        held: list[Piece] = []
        for piece in self:
            if held and piece.indent <= first.indent and _starts_record(piece):
                self._put_back.append(piece)
                break
            end = brackets.find_end(piece.text)
            held.append(piece._replace(text=piece.text[:end]))
            size += len(held[-1].text.encode()) + piece.opens_line * piece.indent
            fault = _limit_passed(size, brackets)
            if end is not None:
                yield from self._finish(held, piece.after(end), fault)
                return
            # On a pipe, a broken line must be answered without waiting for another.
            ends_first_line = piece.line == first.line and piece.text.endswith("\n")
            if not fault and (ends_first_line or brackets.has_broken_string):
                fault = _early_fault(held)
            if fault:
                break
        yield from self._abandon(held, brackets, fault)

    def _finish(self, held: list[Piece], rest: Piece, fault: str | None) -> Iterator[Entry]:
        first, rest = held[0], _without_separators(rest)
        entry = Entry(first.line, fault=fault) if fault else _parse(held)
        # A stray bracket ends a record early, and what follows is then still part of it.
        is_next = _STARTS_RECORD.match(rest.text) if entry.fault else rest.text[:1] in "{["
        if self._in_array or is_next:
            self._put_back.append(rest)
            yield entry
            return
        fault = entry.fault or f"{_place(rest)}: text follows the end of the record"
        yield Entry(first.line, fault=fault)
        self._skip_rest(first, has_more_lines=rest.line > first.line)

    def _abandon(
        self, held: list[Piece], brackets: _Brackets, fault: str | None
    ) -> Iterator[Entry]:
        """Give up on a value that is still open, and go to where the next one starts."""
        first = held[0]
        self._is_damaged = True
        cut = next((i for i, piece in enumerate(held) if i and _is_outside(piece, first)), None)
        if cut:
            self._put_back += reversed(held[cut:])
            held, fault = held[:cut], None
        fault = fault or _early_fault(held) or f"line {held[-1].line}: the record is cut short"
        yield Entry(first.line, fault=fault)
        for piece in self:
            if _is_outside(piece, first):
                self._put_back.append(piece)
                return
            if self._in_array and (end := brackets.find_end(piece.text)):
                self._put_back.append(piece.after(end))
                return

    def _stray(self, first: Piece) -> Iterator[Entry]:
        yield Entry(first.line, fault=f"{_place(first)}: a record is a JSON object, in {{ }}")
        if self._in_array and (item := _STRAY_ITEM.match(first.text)):
            self._put_back.append(first.after(item.end()))
            return
        self._skip_rest(first, has_more_lines=bool(_KEY.match(first.text)))

    def _skip_rest(self, first: Piece, *, has_more_lines: bool) -> None:
        for piece in self:
            if _is_outside(piece, first) if has_more_lines else piece.opens_line:
                self._put_back.append(piece)
                return


def _without_separators(piece: Piece) -> Piece:
    separators = _SEPARATORS.match(piece.text)
    assert separators
    return piece.after(separators.end())


def _starts_record(piece: Piece) -> bool:
    return piece.opens_line and bool(_STARTS_RECORD.match(piece.text))


def _is_outside(piece: Piece, first: Piece) -> bool:
    """Where brackets can no longer be trusted, the layout says whether a record goes on."""
    if not piece.opens_line or _starts_record(piece):
        return piece.opens_line
    return piece.indent <= first.indent and not _INSIDE_RECORD.match(piece.text)


def _limit_passed(size: int, brackets: _Brackets) -> str | None:
    if brackets.deepest > MOST_DEPTH:
        return f"the record is nested more than {MOST_DEPTH} deep"
    return "the record is over 1 MB" if size > MOST_BYTES else None


def _early_fault(held: list[Piece]) -> str | None:
    """What is wrong with the beginning of a value, besides that it is only the beginning."""
    return _parse(held, is_whole=False).fault


def _parse(held: list[Piece], *, is_whole: bool = True) -> Entry:
    line, text = held[0].line, "".join(piece.text for piece in held)
    try:
        return Entry(line, json.loads(text, parse_int=_integer, object_pairs_hook=_object))
    except json.JSONDecodeError as error:
        if not is_whole and error.pos >= len(text):
            return Entry(line)
        is_broken_string = text[error.pos : error.pos + 1] == "\n"
        cause = "a string is not closed" if is_broken_string else error.msg.removesuffix(" at")
        return Entry(line, fault=f"{_place(_piece_at(held, error.pos))}: not JSON ({cause})")
    except ValueError as error:
        return Entry(line, fault=str(error))


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MOST_DIGITS else float("inf")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers differ on which of two values counts, so such a record would settle nothing."""
    entries = dict(pairs)
    if len(entries) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key[:40]!r} is given twice in one object")
    return entries


def _piece_at(held: list[Piece], offset: int) -> Piece:
    for piece in held[:-1]:
        if offset < len(piece.text):
            return piece.after(offset)
        offset -= len(piece.text)
    return held[-1].after(offset)


def _place(piece: Piece) -> str:
    return f"line {piece.line}, column {piece.column}"
