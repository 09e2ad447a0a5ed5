"""Puts what a stylesheet or a module imports into the file itself, as the files are collected.

A browser fetches six files at a time, so on a slow line a table's forty would take four seconds.
The sources work as they are, and `DDZ_DEBUG` serves them so.
"""

import posixpath
import re
from collections.abc import Callable

JOINED = ("css/site.css", "css/table.css", "js/site.js", "js/table/main.js", "js/table/practice.js")
# A page's two joined modules must share one copy of this.
KEPT_APART = ("js/line.js",)

_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)
_IMPORT = re.compile(r'^import (\{[\w\s,]+\} from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|class|const|let) (\w+)", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)

Read = Callable[[str], str]


def join(name: str, read: Read) -> str:
    return _join_styles(name, read) if name.endswith(".css") else _join_modules(name, read)


def _join_styles(name: str, read: Read) -> str:
    """Take in only the sheets beside this one, whose relative addresses still hold."""
    return _STYLE_IMPORT.sub(lambda found: read(_beside(name, found[1])), read(name))


def _join_modules(entry: str, read: Read) -> str:
    """Give each module a function for its own names. What they export shares the file's scope."""
    parts: list[str] = []
    seen, exporters = {entry}, dict[str, str]()

    def add(name: str) -> None:
        source = read(name)
        for names, relative in _IMPORT.findall(source):
            if re.search(r"\bas\b", names):
                raise ValueError(f"{name} cannot be joined: it renames an import")
            if (imported := _beside(name, relative)) in seen:
                continue
            seen.add(imported)
            if imported in KEPT_APART:
                path = posixpath.relpath(imported, posixpath.dirname(entry))
                parts.append(f'import {names}"./{path}";')
            else:
                add(imported)
        for _, exported in _EXPORT.findall(source):
            if exporters.setdefault(exported, name) != name:
                raise ValueError(f"{name} and {exporters[exported]} both export {exported}")
        parts.append(_enclose(name, _IMPORT.sub("", source)))

    add(entry)
    return "\n".join(parts)


def _enclose(name: str, source: str) -> str:
    exports = _EXPORT.findall(source)
    # Importers must see a variable change, so it is declared outside.
    variables = "".join(f"let {each};\n" for kind, each in exports if kind == "let")
    constants = ", ".join(each for kind, each in exports if kind != "let")
    body = _EXPORT.sub(lambda it: it[2] if it[1] == "let" else f"{it[1]} {it[2]}", source)
    if other := _ANY_OTHER.search(body):
        raise ValueError(f"{name} cannot be joined: {other[0]}")
    function = f"() => {{\n{body}\nreturn {{{constants}}};\n}}"
    return f"// {name}\n{variables}const {{{constants}}} = ({function})();"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
