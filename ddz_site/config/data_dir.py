"""The folder that holds a site's own files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # In both languages, since the compiled translations are kept in this very folder.
        raise ImproperlyConfigured(
            f"cannot use the data folder {folder} ({error.strerror}); set DDZ_DATA_DIR to another."
            " 数据目录不可用，请用 DDZ_DATA_DIR 另选一个。"
        ) from None


def ensure_writable(folder: Path) -> Path:
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file so that other processes see all of it or none, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together get the same one."""
    path = folder / "secret_key"
    with writing_to(folder):
        if not path.exists():
            with FileLock(folder / "secret_key.lock"):
                if not path.exists():
                    keep_secret_key(folder, secrets.token_urlsafe(50))
        return path.read_text().strip()


def keep_secret_key(folder: Path, key: str) -> None:
    write_atomically(folder / "secret_key", key.encode())
