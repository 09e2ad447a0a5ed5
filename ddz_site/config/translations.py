"""Compiles the translation catalogues, so that nobody needs gettext installed."""

import hashlib
import os
import tempfile
from pathlib import Path

import polib

from ddz_site.config.data_dir import writing_to

SOURCES = Path(__file__).parents[1] / "locale"


def compile_catalogues(target: Path) -> Path:
    """Merge each language's .po files, one per area of the site; return Django's locale path."""
    sources = sorted(SOURCES.glob("*/*.po"))
    edition = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    for language in {path.parent for path in sources}:
        compiled = target / edition / language.name / "LC_MESSAGES" / "django.mo"
        with writing_to(target.parent):
            if not compiled.exists():
                _write_atomically(compiled, _merge(sorted(language.glob("*.po"))))
    return target / edition


def _merge(paths: list[Path]) -> bytes:
    catalogues = [polib.pofile(str(path)) for path in paths]
    merged = polib.POFile()
    merged.metadata = catalogues[0].metadata
    merged.extend(
        {(entry.msgctxt, entry.msgid): entry for part in catalogues for entry in part}.values()
    )
    return merged.to_binary()


def _write_atomically(path: Path, content: bytes) -> None:
    """Replace a file so that other processes see all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
