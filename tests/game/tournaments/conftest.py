import pytest
from django.utils import translation

from tests.game.tournaments.simulation import Simulation


@pytest.fixture
def sim(db):
    return Simulation()


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield
