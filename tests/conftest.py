import gc
import re
import shutil
import signal
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.test import TransactionTestCase
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from game.tables.state import timing
from tests.support import head_start, query_cover
from tests.support.first_rows import FirstRows
from tests.support.forked_site import ForkedSite
from tests.support.query_cover import noted_queries as noted_queries
from tests.support.servers import Postgres, Redis
from tests.support.site import url_of_test_database
from tests.support.warm_site import Loader, WarmSite
from tests.thorough import THOROUGH

# Every test in these has the marker `long`.
LONG = [
    Path(__file__).parent / name
    for name in (
        "browser",
        "chaos",
        "ddz_site/backups",
        "ddz_site/serving",
        "game/bots/training",
        "game/everywhere",
        "game/tables/simulation",
        "other_browsers",
        "promises",
        "proxies",
        "slips",
    )
]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the servers that the tests start.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_ignore_collect(collection_path, config):
    """Leaves the long tests out, unless `-m` speaks of them. Pytest never ignores a named path."""
    are_asked_for = re.search("long|thorough", config.option.markexpr)
    return (collection_path in LONG and not are_asked_for) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the long tests, and those that reach the database through a fixture, for `-m`."""
    needless = query_cover.needless({item.nodeid for item in items})
    items[:] = [item for item in items if item.nodeid not in needless]
    for item in items:
        if any(item.path.is_relative_to(path) for path in LONG):
            item.add_marker(pytest.mark.long)
        elif item.get_closest_marker("long"):
            raise pytest.UsageError(f"{item.nodeid}: list a long test in LONG, in conftest.py")
        if THOROUGH.match(item.nodeid):
            item.add_marker(pytest.mark.thorough)
        is_marked = item.get_closest_marker("django_db")
        if not is_marked and {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker(pytest.mark.django_db)


def pytest_collection_finish():
    """Keeps the garbage collector from going through every module and test again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def short_wait_for_randomness(monkeypatch):
    """On a test's own clock people have no browsers, and would hold up every deal."""
    monkeypatch.setattr(timing, "RANDOMNESS_WAIT_MS", 1000)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, has Django find its test database already migrated."""
    name = django_settings.DATABASES["default"].get("TEST", {}).get("NAME") or ""
    return ".sqlite3" in name and bool(shutil.copy(head_start.empty_database(), name))


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        first_rows = FirstRows()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: first_rows.put_back())
        yield


@pytest.fixture(scope="session")
def data_dir():
    """The tests' own data folder, with the static files that a real server needs."""
    return head_start.give(django_settings.DATA_DIR, database=False)


@pytest.fixture(scope="session")
def site_on_the_tests_database(django_db_setup, data_dir):
    """Makes servers with the tests' own database and secret key."""
    key = django_settings.SECRET_KEY
    settings = {"DATABASE_URL": url_of_test_database(), "DDZ_SECRET_KEY": key}
    if sys.platform != "linux":
        yield partial(ForkedSite, data_dir, **settings)
        return
    with closing(Loader(data_dir, **settings)) as loader:
        yield partial(WarmSite, loader)


@pytest.fixture
def site(transactional_db, site_on_the_tests_database):
    """A real server, which the test's own queries reach."""
    server = site_on_the_tests_database().start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    """One real server, with a database of its own, for all of a module's tests."""
    folder = head_start.give(tmp_path_factory.mktemp("site"))
    server = ForkedSite(folder, DDZ_METRICS_TOKEN="the-operators").start()
    server.hurry()
    yield server
    server.stop()
    assert not re.search("Traceback|ERROR|Warning", server.log), server.log


@pytest.fixture(scope="session")
def postgres():
    """Apart from the tests' own database. Use `new_database()`, and leave the server running."""
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server
