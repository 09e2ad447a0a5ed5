import pytest
from django.utils import timezone

from game import audit
from game.realtime.clock import as_datetime
from tests.game.tables.world import World


@pytest.fixture
def damaged_world(db, settings):
    """For a test that leaves something for the audit to find."""
    settings.LANGUAGE_CODE = "en"
    return World()


@pytest.fixture
def world(damaged_world):
    yield damaged_world
    assert list(audit.findings()) == []


@pytest.fixture
def pages(damaged_world, monkeypatch):
    """Puts the views on the world's clock."""
    from game.tables.runtime.process import tables

    for name in ("now_ms", "heartbeat", "attendance", "random"):
        monkeypatch.setattr(tables, name, getattr(damaged_world.tables, name))


@pytest.fixture
def calendar(pages, damaged_world, monkeypatch):
    """The views' dates follow the world's clock too."""
    monkeypatch.setattr(timezone, "now", lambda: as_datetime(damaged_world.now_ms))
