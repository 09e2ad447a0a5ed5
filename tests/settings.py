"""The site's settings, kept away from any real site on this machine.

The tests use SQLite. With DDZ_TEST_DATABASE=postgresql they start a throw-away PostgreSQL server
instead, unless DDZ_TEST_DATABASE_URL names one.
"""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="ddz-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_database_url = os.environ.get("DDZ_TEST_DATABASE_URL", "")
_database = os.environ.get("DDZ_TEST_DATABASE") or "sqlite"
if _database not in {"sqlite", "postgresql"}:
    raise SystemExit("DDZ_TEST_DATABASE must be sqlite or postgresql")
if _database == "postgresql" and not _database_url:
    from tests.support.servers import Postgres

    _server = Postgres()
    atexit.register(_server.remove)
    # Parallel workers inherit this, and each makes its own database on the one server.
    _database_url = os.environ["DDZ_TEST_DATABASE_URL"] = _server.start().url
for _name in [name for name in os.environ if name.startswith("DDZ_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ.update(DDZ_DATA_DIR=_folder, DATABASE_URL=_database_url, REDIS_URL="")

from ddz_site.settings import *  # noqa: E402, F403
from ddz_site.settings import DATABASES  # noqa: E402

if not _database_url:
    # A file, so that real server processes can share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}

PASSWORD_HASHERS = ["tests.support.players.QuickHasher"]

# Only a real server collects its static files.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
