"""Replay hand records and print one JSON verdict for each.

Exits with 0 if all were legal, 2 if one was invalid, else 1 if one was illegal.
"""

import argparse
import codecs
import json
import re
import sys
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from game.records.reading import entries_of
from game.records.verdicts import Adviser, Verdict, invalid, judge

EXIT_CODES = {"illegal": 1, "invalid": 2}
_CHUNK_BYTES = 2**16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="one record, an array of them, or one a line; - is standard input",
    )
    parser.add_argument(
        "--suggest",
        choices=("easy", "normal", "master", "hint"),
        help="add to each unfinished verdict what this bot would do next, or the first hint",
    )


def run(options: argparse.Namespace) -> int:
    adviser = None
    if options.suggest:
        from game.bots.levels import ADVISERS  # the bots would slow every other run's start

        adviser = ADVISERS[options.suggest].decide
    exit_code = 0
    for name in options.files:
        for verdict in _verdicts(name, adviser):
            print(as_line(verdict, sys.stdout), flush=True)
            exit_code = max(exit_code, EXIT_CODES.get(verdict["status"], 0))
    return exit_code


def as_line(verdict: Verdict, output: TextIO) -> str:
    """Writes JSON that escapes only what its reader could not see, or might decode wrongly."""
    encoding = codecs.lookup(output.encoding or "utf-8").name
    if encoding != "utf-8" and not output.isatty():
        encoding = "ascii"  # a program expects UTF-8, whatever the system's code page

    def spelt(match: re.Match[str]) -> str:
        character = match[0]
        is_legible = character.isprintable() and character.encode(encoding, "ignore")
        return character if is_legible else json.dumps(character)[1:-1]

    return re.sub(r"[^ -~]", spelt, json.dumps(verdict, ensure_ascii=False))


def _verdicts(name: str, adviser: Adviser | None) -> Iterator[Verdict]:
    try:
        for line, value, fault in entries_of(_chunks(name)):
            verdict = invalid(fault) if fault else judge(value, adviser)
            is_invalid = verdict["status"] == "invalid"
            yield verdict | {"file": name, "line": line} if is_invalid else verdict
    except OSError as fault:
        yield invalid(f"cannot read {name}: {fault.strerror}") | {"file": name}


def _chunks(name: str) -> Iterator[bytes]:
    """Reads a file unbuffered, so that a read returns whatever a pipe has so far."""
    is_standard_input = name == "-"
    source = 0 if is_standard_input else name
    with open(source, "rb", buffering=0, closefd=not is_standard_input) as stream:
        yield from iter(partial(stream.read, _CHUNK_BYTES), b"")
