import pytest

from game.ranked import matching
from tests.game.tables.conftest import calendar, damaged_world, pages, world

__all__ = ["calendar", "damaged_world", "pages", "world"]


@pytest.fixture
def newcomers_meet(monkeypatch):
    """Spares the provisional hands, in a test whose ratings the audit must find whole."""
    monkeypatch.setattr(matching, "meets_people", lambda rated, is_guest: True)
