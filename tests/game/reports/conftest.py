import pytest

from tests.support.players import make_player


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def boss(db):
    return make_player("Boss", is_staff=True, is_superuser=True)
