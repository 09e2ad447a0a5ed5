import pytest
from django.utils import timezone

from tests.game.daily.support import prepare_day, prepare_guests_deals
from tests.game.tables.conftest import calendar, damaged_world, pages, world

__all__ = ["calendar", "damaged_world", "pages", "world"]


@pytest.fixture
def deals(calendar):
    return prepare_day(timezone.now(), for_guests_too=False)


@pytest.fixture
def guests_deals(calendar):
    prepare_guests_deals(timezone.now())
