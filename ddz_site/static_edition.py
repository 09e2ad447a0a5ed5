"""Names the static files by their content. The name is part of every static URL."""

import hashlib
from importlib.metadata import version
from pathlib import Path

LENGTH = 12
_LIBRARIES_WITH_STATIC_FILES = ("django", "django-htmx")


def of(folder: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES_WITH_STATIC_FILES)).encode())
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:LENGTH]
