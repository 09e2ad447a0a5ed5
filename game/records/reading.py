"""Gives each record in a file as soon as it is whole, and reads on after a broken one."""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import Any, NamedTuple

MOST_BYTES = 2**20
MOST_DEPTH = 32
MOST_DIGITS = 100

_VALUE = re.compile(r"[^\s,\ufeff]")  # files joined by `cat` have byte-order marks in the middle
_ARRAY_OF_RECORDS = re.compile(r"\[[^\S\n]*(\{|$)", re.MULTILINE)
_TAIL = re.compile(r"[ \t,\ufeff]*+[^\s{\[]")
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]+')
_LONGEST_WORD = len("-Infinity")  # a fault this near the end may be a word that is still arriving
# After a broken record, only the layout can say where the next one starts.
_RECORD_LINE = r'\{.*"hands"\s*:'
_INNER_OBJECT = r'\{\s*"(?:seat|do|points|cards|as|dealt|on|mode)"\s*:'
_NEXT_LINE = rf"""\n(?=[ \t]*{_RECORD_LINE}|[ \t]{{0,%d}}(?!{_INNER_OBJECT})[^\s"'}}\],])"""
_NEXT_ITEM = rf"(?<=[}}\]]) *, *(?=\{{)(?!{_INNER_OBJECT})"
_KEPT_WHILE_SKIPPING = 4096


class Entry(NamedTuple):
    """The JSON value that starts on a line, or the `fault` that keeps it from being read."""

    line: int
    value: Any = None
    fault: str | None = None


class _Broken(Exception):
    pass


def entries_of(chunks: Iterable[bytes]) -> Iterator[Entry]:
    """Yields a file's entries, always at least one. Memory holds one record at most."""
    entries = _Reader(_decode(iter(chunks))).entries()
    yield next(entries, Entry(1, fault="the file holds no record"))
    yield from entries


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    while len(head) < 4 and head != b"{}" and (chunk := next(chunks, b"")):
        head += chunk
    encoding, chunks = json.detect_encoding(head), chain([head], chunks)
    if not encoding.startswith("utf-8"):
        yield from codecs.iterdecode(chunks, encoding, errors="replace")
        return
    # Chinese Windows saves GBK, which has no mark: a line that is not UTF-8 is read as that.
    utf8 = codecs.getincrementaldecoder("utf-8")()
    decoder: codecs.IncrementalDecoder = utf8
    for chunk in chunks:
        lines = []
        for line in chunk.splitlines(keepends=True):
            held, _ = decoder.getstate()
            try:
                lines.append(decoder.decode(line))
            except UnicodeDecodeError:
                utf8.reset()
                decoder = codecs.getincrementaldecoder("gb18030")(errors="replace")
                lines.append(decoder.decode(held + line))
            decoder = utf8 if line.endswith(b"\n") else decoder
        yield "".join(lines)


class _Reader:
    """Cuts text into records. `text` is what is not yet dealt with, from `line` and `column`."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = map(io.IncrementalNewlineDecoder(None, translate=True).decode, pieces)
        self.text, self.line, self.column = "", 1, 1

    def entries(self) -> Iterator[Entry]:
        is_first, in_array, is_damaged = True, False, False
        while self._skip_to(_VALUE):
            line, indent = self.line, self.column - 1
            opens_array = self.text[0] == "[" and (is_first or _ARRAY_OF_RECORDS.match(self.text))
            is_first = False
            if self.text[0] == "]" if in_array else opens_array:
                in_array = not in_array
                self._drop(1)
                continue
            try:
                yield Entry(line, self._value(indent, in_array))
            except _Broken as fault:
                yield Entry(line, fault=str(fault))
                is_damaged |= in_array  # the array's end may be skipped with it
                self._skip_to(re.compile(_NEXT_LINE % indent + f"|{_NEXT_ITEM}" * in_array))
        if in_array and not is_damaged:
            yield Entry(self.line, fault="the file ends before its array is closed")

    def _value(self, indent: int, in_array: bool) -> Any:
        if self.text[0] not in "{[" and not in_array:
            raise _Broken(f"{self._place(0)}: a record is a JSON object, in {{ }}")
        next_record = re.compile(rf"\n[ \t]{{0,{indent}}}{_RECORD_LINE}")
        while True:
            cut = next_record.search(self.text)
            text = self.text[: cut.start()] if cut else self.text
            try:
                value, end = _DECODER.raw_decode(text)
            except json.JSONDecodeError as error:
                rest = "" if error.msg.startswith("Unterminated") else text[error.pos :]
                _check_limits(text[: len(text) - len(rest)])
                # On a pipe, a broken line must be answered without waiting for another.
                if cut or "\n" in rest or len(rest) > _LONGEST_WORD or not self._read_more():
                    raise _Broken(self._describe(error, text, rest)) from None
            except RecursionError:
                raise _Broken(f"the record is nested more than {MOST_DEPTH} deep") from None
            else:
                break
        _check_limits(text[:end])
        if not in_array and (tail := _TAIL.match(self.text, end)):
            raise _Broken(f"{self._place(tail.end() - 1)}: text follows the end of the record")
        self._drop(end)
        return value

    def _describe(self, error: json.JSONDecodeError, text: str, rest: str) -> str:
        if not rest:
            return f"line {self._position(len(text.rstrip()))[0]}: the record is cut short"
        cause = "a string is not closed" if rest[0] == "\n" else error.msg.removesuffix(" at")
        return f"{self._place(error.pos)}: not JSON ({cause})"

    def _skip_to(self, pattern: re.Pattern[str]) -> bool:
        while not (found := pattern.search(self.text)):
            self._drop(max(len(self.text) - _KEPT_WHILE_SKIPPING, 0))
            if not self._read_more():
                self._drop(len(self.text))
                return False
        self._drop(found.start())
        return True

    def _read_more(self) -> bool:
        piece = next(self._pieces, None)
        self.text += piece or ""
        return piece is not None

    def _drop(self, length: int) -> None:
        self.line, self.column = self._position(length)
        self.text = self.text[length:]

    def _position(self, offset: int) -> tuple[int, int]:
        lines = self.text.count("\n", 0, offset)
        column = offset - self.text.rfind("\n", 0, offset) if lines else self.column + offset
        return self.line + lines, column

    def _place(self, offset: int) -> str:
        return "line {}, column {}".format(*self._position(offset))


def _check_limits(text: str) -> None:
    depths = accumulate(1 if mark in "{[" else -1 for mark in _ALL_BUT_BRACKETS.sub("", text))
    if max(depths, default=0) > MOST_DEPTH:
        raise _Broken(f"the record is nested more than {MOST_DEPTH} deep")
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise _Broken("the record is over 1 MB")


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MOST_DIGITS else float("inf")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a key that is given twice, since readers differ on which value counts."""
    entries = dict(pairs)
    if len(entries) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _Broken(f"the key {key[:40]!r} is given twice in one object")
    return entries


_DECODER = json.JSONDecoder(parse_int=_integer, object_pairs_hook=_object)
