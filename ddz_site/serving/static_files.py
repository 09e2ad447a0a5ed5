"""Serves static files under /static/EDITION/, where browsers may keep them for ever.

A prefix, unlike hashed names, also covers the files that styles and modules import by relative
path. Where nothing has been prepared, they are served uncompressed from their sources.
"""

import re
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from filelock import FileLock
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

from ddz_site import static_edition

EDITIONS_KEPT = 3  # processes that have not been restarted yet still serve theirs
_URL = re.compile(rf"/static/(?:[0-9a-f]{{{static_edition.LENGTH}}}/)?(.*)")
_FINISHED = ".finished"


def prepare() -> None:
    """Collect and compress this edition, unless that has been done."""
    root = Path(settings.STATIC_ROOT)
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not _is_prepared():
            call_command("collectstatic", interactive=False, clear=root.exists(), verbosity=0)
            compressor = Compressor(quiet=True, use_brotli=False)
            for path in list(root.rglob("*")):
                if path.is_file() and compressor.should_compress(path.name):
                    compressor.compress(str(path))
            (root / _FINISHED).touch()
        root.touch()
        by_last_use = sorted(root.parent.iterdir(), key=lambda edition: edition.stat().st_mtime)
        for edition in by_last_use[:-EDITIONS_KEPT]:
            shutil.rmtree(edition, ignore_errors=True)


def _is_prepared() -> bool:
    return (Path(settings.STATIC_ROOT) / _FINISHED).exists()


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def add_files(self, root: Path, prefix: str) -> None:
        if _is_prepared() and not self.autorefresh:
            super().add_files(root, prefix)

    def add_files_from_finders(self) -> None:
        if not self.files:
            super().add_files_from_finders()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        file = None
        if match := _URL.fullmatch(request.path_info):
            url = self.static_prefix + match[1]
            file = self.find_file(url) if self.autorefresh else self.files.get(url)
        response: HttpResponseBase = (
            self._send(file, request) if file else self.get_response(request)
        )
        return response

    def _send(self, file: Any, request: HttpRequest) -> HttpResponse:
        # Read whole: Django warns of every synchronous stream under ASGI, and all are small.
        found = file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status), headers=dict(found.headers))
        if found.file:
            with found.file:
                response.content = found.file.read()
        # During an upgrade, pages ask for editions other than ours. They get ours, but not to keep.
        is_ours = request.path_info.startswith(self.static_prefix) and not self.autorefresh
        response["Cache-Control"] = "max-age=31536000, public, immutable" if is_ours else "no-cache"
        return response
