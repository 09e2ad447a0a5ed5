import pytest
from django.conf import settings

from game.study.puzzles import asking


@pytest.fixture
def client(client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    asking._answers.clear()
    return client
