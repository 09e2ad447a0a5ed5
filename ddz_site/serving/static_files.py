"""Django's manifest storage names each static file by its content, and WhiteNoise serves it."""

import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

from ddz_site.config.data_dir import writing_to
from ddz_site.serving import joining


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, tuple[Any, str]], **options: Any) -> Iterator[Any]:
        def read(name: str) -> str:
            source, path = paths[name]
            return Path(source.path(path)).read_text(encoding="utf-8")

        joined = [name for name in joining.JOINED if name in paths]
        for name in joined:
            Path(self.path(name)).write_text(joining.join(name, read), encoding="utf-8")
        yield from super().post_process(paths | {name: (self, name) for name in joined}, **options)


def is_one(path: str) -> bool:
    """Say whether there is such a file. Any other address costs a whole page, its 404."""
    name = path.removeprefix(settings.STATIC_URL)
    return name != path and (settings.DEBUG or name in _collected())


@cache
def _collected() -> set[str]:
    names, _ = Storage().load_manifest()
    return {*names, *names.values()}


def collect() -> None:
    """Collect if a source has changed: it takes seconds, and rewrites what others may serve."""
    files = (found for finder in get_finders() for found in finder.list([]))
    sources = str(sorted((name, storage.get_modified_time(name)) for name, storage in files))
    collected = Path(settings.STATIC_ROOT, "sources.txt")
    with writing_to(settings.DATA_DIR), FileLock(settings.DATA_DIR / "static.lock"):
        if not collected.exists() or collected.read_text() != sources:
            call_command("collectstatic", interactive=False, verbosity=0)
            collected.write_text(sources)
    # Under ASGI, Django reads each of WhiteNoise's files whole, and says so. All are small.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
