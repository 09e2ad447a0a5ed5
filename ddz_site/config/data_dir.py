"""The folder that holds a site's own files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def named(setting: str) -> Path:
    """Return the folder that DDZ_DATA_DIR names, or the user's own if it is empty."""
    if setting.startswith("$"):  # systemd and Docker pass $HOME on as it is written
        raise ImproperlyConfigured(
            f"DDZ_DATA_DIR is {setting}; write the folder's path in full, with no $."
            " 请在 DDZ_DATA_DIR 里写出完整路径，不要带 $。"
        )
    return Path(setting or platformdirs.user_data_dir("ddz")).expanduser().resolve()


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
