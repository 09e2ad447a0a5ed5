import pytest
from django.conf import settings

from game.study.puzzles import solving


@pytest.fixture
def client(client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    solving._answers.clear()
    return client
