import re
import signal

import pytest
from django.conf import settings as django_settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from game.tables.state import timing
from tests.support.forked_site import ForkedSite
from tests.support.servers import Postgres, Redis
from tests.support.site import Site, url_of_test_database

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """So that `-m django_db` also picks the tests that reach the database through a fixture."""
    for item in items:
        is_marked = item.get_closest_marker("django_db")
        if not is_marked and {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker(pytest.mark.django_db)


@pytest.fixture(autouse=True)
def short_wait_for_randomness(monkeypatch):
    """On a test's own clock people have no browsers, and would hold up every deal."""
    monkeypatch.setattr(timing, "RANDOMNESS_WAIT_MS", 1000)


@pytest.fixture
def site(transactional_db):
    """A real server on the test's own database and secret key."""
    server = ForkedSite(
        django_settings.DATA_DIR,
        DATABASE_URL=url_of_test_database(),
        DDZ_SECRET_KEY=django_settings.SECRET_KEY,
    ).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    """One real server, with a database of its own, for all of a module's tests."""
    server = Site(tmp_path_factory.mktemp("site"), DDZ_METRICS_TOKEN="the-operators").start()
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
