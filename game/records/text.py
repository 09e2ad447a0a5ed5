"""A file's bytes as pieces of text, however it was saved and however slowly it arrives."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

_BLANKS = re.compile(r"(?:[^\S\n]|\ufeff)*")  # files joined by `cat` have marks in the middle


class Piece(NamedTuple):
    """A line, or as much of it as has arrived, without its indentation."""

    text: str
    line: int
    column: int
    indent: int

    @property
    def opens_line(self) -> bool:
        return self.column == self.indent + 1

    def after(self, length: int) -> Self:
        return self._replace(text=self.text[length:], column=self.column + length)


def pieces_of(chunks: Iterable[bytes]) -> Iterator[Piece]:
    line, column, indent = 1, 1, None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for decoded in _decode(iter(chunks)):
        for text in io.StringIO(newlines.decode(decoded)):
            if indent is None:
                blanks = _BLANKS.match(text)
                assert blanks
                text, column = text[blanks.end() :], column + blanks.end()
                indent = column - 1 if text.strip() else None
            if indent is not None:
                yield Piece(text, line, column, indent)
                column += len(text)
            if text.endswith("\n"):
                line, column, indent = line + 1, 1, None


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4 or (len(head) >= 2 and head.isascii() and 0 not in head):
            break
    encoding = json.detect_encoding(head)
    if encoding.startswith("utf-8"):
        return _decode_utf8_or_gbk(chain([head.removeprefix(codecs.BOM_UTF8)], chunks))
    return codecs.iterdecode(chain([head], chunks), encoding, errors="replace")


def _decode_utf8_or_gbk(chunks: Iterable[bytes]) -> Iterator[str]:
    """Chinese Windows saves GBK, where the second byte of a character can be a backslash."""
    utf8 = codecs.getincrementaldecoder("utf-8")()
    decoder: codecs.IncrementalDecoder = utf8
    for chunk in chunks:
        for line in chunk.splitlines(keepends=True):
            held, _ = decoder.getstate()
            try:
                yield decoder.decode(line)
            except UnicodeDecodeError:
                utf8.reset()
                decoder = codecs.getincrementaldecoder("gb18030")(errors="replace")
                yield decoder.decode(held + line)
            if line.endswith(b"\n"):
                decoder = utf8
